"""Guided search alone reaches all that listing does."""
from harness import ambit, ambit_json, for_seeds, small_chart
from replay import replay

CRITERIA = ("all-transition-pairs,robustness", "mcdc,boundary-values,all-states", "all-uses")
# It cannot prove that it is done, so this bounds its search for what is infeasible.
GUIDED = ("--engines", "guided", "--max-configurations", "8000")


def make(seed, rng):
    return small_chart(rng, synchronous=seed % 3 == 1, timers=seed % 4 == 2, choice=seed % 2 == 1)


def guided_summary(chart, text, criteria):
    suite = ambit_json(text, "generate", "--criterion", criteria, *GUIDED, statuses=(0, 3))
    fired = set().union(*(replay(chart.machine, test) for test in suite["tests"]))
    assert suite["summary"]["missed"] == 0
    return suite["summary"], fired


def check(chart, text):
    feasible, transitions = chart.feasible, chart.machine.model.transitions
    summary, fired = guided_summary(chart, text, "all-transitions")
    assert summary["covered"] == len(fired) == len(feasible)
    for criteria in CRITERIA:
        if "mcdc" in criteria and not any(t.guard for t in transitions):
            continue
        listed = ambit_json(text, "generate", "--criterion", criteria, "--engines", "exhaustive",
                            "--time-step", "1")["summary"]
        summary, _ = guided_summary(chart, text, criteria)
        assert summary["covered"] == listed["covered"], criteria
        assert summary["infeasible"] <= listed["infeasible"], criteria
    one, five = (ambit(text, "generate", *GUIDED, "-j", jobs, statuses=(0, 3)) for jobs in "15")
    assert one == five


for_seeds(make, check)
