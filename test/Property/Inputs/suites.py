from harness import ambit_json, for_seeds, small_chart
from replay import replay


def make(seed, rng):
    return small_chart(rng, synchronous=seed % 3 == 1, timers=seed % 4 == 2, choice=seed % 2 == 1)


def check(chart, text):
    feasible, transitions = chart.feasible, chart.machine.model.transitions
    for options in (("--time-step", "1"), ("--strategy", "tree"), ("--reset-cost", "7")):
        suite = ambit_json(text, "generate", *options, statuses=(0, 3))
        summary = suite["summary"]
        fired = set().union(*(replay(chart.machine, test) for test in suite["tests"]))
        assert summary["covered"] <= len(fired) <= len(feasible)
        assert summary["infeasible"] <= len(transitions) - len(feasible)
        assert summary["missed"] == 0
        if options[0] == "--time-step":
            assert (summary["covered"], summary["unknown"]) == (len(feasible), 0)
    for criteria in ("all-transition-pairs,robustness", "mcdc,boundary-values,all-states",
                     "all-uses"):
        if "mcdc" in criteria and not any(t.guard for t in transitions):
            continue
        suite = ambit_json(text, "generate", "--criterion", criteria, "--max-length", "12",
                           statuses=(0, 3))
        assert suite["summary"]["missed"] == 0
        for test in suite["tests"]:
            assert len(test["steps"]) <= 12
            replay(chart.machine, test)


for_seeds(make, check)
