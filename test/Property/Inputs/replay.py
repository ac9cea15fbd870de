"""Judges Ambit's tests by the naive interpreter."""
import naive
from harness import outputs_of, stimuli_of


def feasible_transitions(chart):
    outcomes = [outcome for steps in naive.explore(chart).values() for _, outcome in steps]
    return {t for outcome in outcomes + list(naive.start(chart)) for t in outcome.fired}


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
