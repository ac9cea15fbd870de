import naive
from harness import ambit_json, for_seeds, outputs_of, small_chart, stimuli_of


def make(seed, rng):
    return small_chart(rng, synchronous=seed % 3 == 1, timers=seed % 4 == 2, choice=seed % 2 == 1)


def replay(chart, test):
    """Checks that the test can pass and cannot fail. Returns what a passing run can fire."""
    first = {"output": test["initial_output"], "states": test["initial"],
             "also_allowed": test.get("initial_also_allowed", [])}
    possible, passing = None, {None: set()}
    for step, stimulus in zip([first] + test["steps"], [None, *stimuli_of(test)]):
        def answers(config):
            return naive.outcomes(chart, config, stimulus) if config else naive.start(chart)

        # Past 64 replies a step lists none, and nothing is left to check.
        if step.get("anything_allowed"):
            return set(chart.transitions)
        expected = outputs_of(step["output"])
        replies = {outcome for config in possible or [None] for outcome in answers(config)}
        listed = {outputs_of(other) for other in step.get("also_allowed", [])}
        assert {outcome.outputs for outcome in replies} == listed | {expected}, test["id"]
        possible = {outcome.config for outcome in replies if outcome.outputs == expected}
        before, passing = passing, {}
        for config, fired in before.items():
            for outcome in answers(config):
                if (outcome.outputs, naive.state_names(chart, outcome.config)) == (
                        expected, step["states"]):
                    passing.setdefault(outcome.config, set()).update(fired, outcome.fired)
        assert passing, f"{test['id']} does not replay"
    return set().union(*passing.values())


def check(chart, text):
    graph = naive.explore(chart)
    feasible = {t for steps in graph.values() for _, outcome in steps for t in outcome.fired}
    feasible |= {t for outcome in naive.start(chart) for t in outcome.fired}
    for options in (("--time-step", "1"), ("--strategy", "tree"), ("--reset-cost", "7")):
        suite = ambit_json(text, "generate", *options, statuses=(0, 3))
        summary = suite["summary"]
        fired = set().union(*(replay(chart, test) for test in suite["tests"]))
        assert summary["covered"] <= len(fired) <= len(feasible)
        assert summary["infeasible"] <= len(chart.transitions) - len(feasible)
        assert summary["missed"] == 0
        if options[0] == "--time-step":
            assert (summary["covered"], summary["unknown"]) == (len(feasible), 0)
    for criteria in ("all-transition-pairs,robustness", "mcdc,boundary-values,all-states",
                     "all-uses"):
        if "mcdc" in criteria and not any(t.guard for t in chart.transitions):
            continue
        suite = ambit_json(text, "generate", "--criterion", criteria, "--max-length", "12",
                           statuses=(0, 3))
        assert suite["summary"]["missed"] == 0
        for test in suite["tests"]:
            assert len(test["steps"]) <= 12
            replay(chart, test)


for_seeds(make, check)
