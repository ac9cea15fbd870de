"""Judges Ambit's tests by the naive interpreter."""
from naive import ERROR, UNSENT
from naive_lts import ReplyingLts
from search import by_port, following, has_target
from stimuli import message_name, run_text
from values import from_json


def outputs_of(machine, messages):
    return by_port((name, tuple(map(from_json, message["args"], machine.outputs.get(name, ()))))
                   for message in messages for name in [message_name(message)])


def agree(expected, outputs):
    """An argument that is `any` agrees with every value."""
    return len(expected) == len(outputs) and all(
        name == other and all(None in pair or pair[0] == pair[1] for pair in zip(arguments, values))
        for (name, arguments), (other, values) in zip(expected, outputs))


def start_as_step(test):
    step = {key.removeprefix("initial_"): value for key, value in test.items()}
    return {**step, "states": test["initial"]}


def replay(machine, test, run=None):
    """Checks that the test can pass and cannot fail. Returns what a passing run can fire."""
    run = run or machine.interface.run_of_test(test)
    variables = machine.model.variables
    possible, passing = None, {None: set()}
    for number, step in enumerate([start_as_step(test)] + test["steps"]):
        where = f"after '{run_text(run[:number])}'"
        outcomes = following(machine, possible, run[number - 1]) if number else machine.start()
        if step.get("anything_allowed") or not all(map(has_target, outcomes)):
            assert any(each.config not in (ERROR, UNSENT) for each in outcomes), (
                f"{where} there is an error, or an assumption is broken")
            return set(machine.model.transitions)
        expected = outputs_of(machine, step["output"])
        listed = {outputs_of(machine, other) for other in step.get("also_allowed", [])} | {expected}
        replies = {by_port(outcome.outputs) for outcome in outcomes}
        # After a window, Ambit may allow more replies than there are.
        is_exact = not any(transition.latest for transition in machine.model.transitions)
        is_possible = all(any(agree(each, reply) for reply in replies) for each in listed)
        assert (is_possible or not is_exact) and all(
            any(agree(each, reply) for each in listed) for reply in replies), (
            f"{where} the replies are {sorted(replies, key=str)}, not {sorted(listed, key=str)}")
        possible = [outcome for outcome in outcomes if agree(expected, by_port(outcome.outputs))]
        values = {(name, from_json(value, variables[name].kind))
                  for name, value in step.get("variables", {}).items()}
        before, passing = passing, {}
        for config, fired in before.items():
            for outcome in machine.outcomes(config, run[number - 1]) if number else outcomes:
                if (by_port(outcome.outputs) == expected
                        and machine.state_names(outcome.config) == step["states"]
                        and values <= machine.variables(outcome.config)):
                    passing.setdefault(outcome.config, set()).update(fired, outcome.fired)
        assert passing, f"{where} the model cannot be in {step['states']} with {values}"
    return set().union(*passing.values())


def replay_lts(machine, test):
    """Checks that the test is a path of the model, and lists every other reply to an input."""
    run, state = machine.interface.run_of_test(test), machine.model.initial
    assert test["initial"] == [state], f"{test['id']} starts in {test['initial']}"
    turns = [(None, [start_as_step(test)])]
    for stimulus, step in zip(run, test["steps"]):
        (target,), outputs = step["states"], outputs_of(machine, step["output"])
        assert any((outcome.config, by_port(outcome.outputs)) == (target, outputs)
                   for outcome in machine.outcomes(state, stimulus)), (
            f"{test['id']} has a step from {state} that the model lacks: {step}")
        state = target
        if stimulus.inputs or stimulus.wait is not None:
            turns.append((stimulus, []))
        turns[-1][1].append(step)
    # The reply to an input depends on the conditions that the tester has made to hold.
    if not machine.model.conditions:
        check_replies(ReplyingLts(machine.model), turns)


def check_replies(machine, turns):
    possible = machine.start()
    for stimulus, steps in turns:
        # A wait may have cut the last reply short.
        if "wait_ms" in steps[0]:
            return
        outcomes = following(machine, possible, stimulus) if stimulus else possible
        if not all(map(has_target, outcomes)) or any("anything_allowed" in each for each in steps):
            return
        expected = outputs_of(machine, [each for step in steps for each in step["output"]])
        listed = {outputs_of(machine, other) for step in steps
                  for other in step.get("also_allowed", []) + step.get("may_continue", [])}
        unlisted = {by_port(outcome.outputs) for outcome in outcomes} - listed - {expected}
        assert not unlisted, f"the legal replies {unlisted} would fail the steps {steps}"
        possible = [outcome for outcome in outcomes if by_port(outcome.outputs) == expected]
