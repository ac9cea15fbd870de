"""complete.py COUNT [SEED]: no machine within the bound passes a complete suite, yet differs."""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Iterator, Optional

# (state, input) -> (target, output). The start is 0, and the output 0 is silence.
Machine = dict[tuple[int, int], tuple[int, int]]
Test = list[tuple[int, int]]
Pair = tuple[int, int]


def random_machine(dice: random.Random, states: int, inputs: int) -> Machine:
    """Mostly silent, so that states are hard to tell apart, or cannot be at all."""
    machine = {(state, each): (dice.randrange(states), dice.choice([0, 0, 0, 1, 1, 2]))
               if dice.random() < 0.85 else (state, 0)
               for state in range(states) for each in range(inputs)}
    for state in range(1, states):
        machine[state - 1, dice.randrange(inputs)] = state, dice.randrange(2)
    return machine


def differ(a: Machine, b: Machine, inputs: int, start: Pair = (0, 0)) -> bool:
    """A transition that `b` lacks could be anything, so it counts as a difference."""
    pairs = [start]
    for s, t in pairs:
        for each in range(inputs):
            if (t, each) not in b or a[s, each][1] != b[t, each][1]:
                return True
            if (after := (a[s, each][0], b[t, each][0])) not in pairs:
                pairs.append(after)
    return False


def minimal_size(machine: Machine, states: int, inputs: int) -> int:
    return sum(all(differ(machine, machine, inputs, (s, t)) for t in range(s))
               for s in range(states))


def passing_machines(tests: list[Test], states: int) -> Iterator[Machine]:
    """Every machine with up to so many states that passes, as far as the tests exercise it."""
    machine: Machine = {}

    def choose(used: int) -> Iterator[Machine]:
        gaps = []
        for test in tests:
            state = 0
            for position, (each, output) in enumerate(test):
                if (state, each) not in machine:
                    gaps.append((position, (state, each), output))
                    break
                state, given = machine[state, each]
                if given != output:
                    return
        if not gaps:
            yield machine
            return
        _, gap, output = min(gaps)
        for target in range(min(used + 1, states)):
            machine[gap] = target, output
            yield from choose(max(used, target + 1))
        del machine[gap]

    return choose(1)


def written(machine: Machine) -> list[tuple[int, int, int, int]]:
    """Silent loops are left to the rule that an undefined input is ignored, except at the start."""
    return [(state, each, target, output) for (state, each), (target, output) in machine.items()
            if state == 0 or (target, output) != (state, 0)]


def as_dot(machine: Machine) -> str:
    return "digraph g { __start0 -> s0;\n" + "".join(
        f's{state} -> s{target} [label="i{each}/{f"o{output}" if output else ""}"];\n'
        for state, each, target, output in written(machine)) + "}"


def as_lts(machine: Machine) -> str:
    """Each output is a step of its own."""
    return "lts M { initial s0;\n" + "".join(
        f"s{state} -> m{state}_{each} : ?i{each}; m{state}_{each} -> s{target} : !o{output};\n"
        if output else f"s{state} -> s{target} : ?i{each};\n"
        for state, each, target, output in written(machine)) + "}"


def as_chart(machine: Machine) -> str:
    """The state is a variable, and inputs and outputs differ only in their arguments."""
    states, inputs = max(machine)
    return (f"statechart M {{ input i(n: 0..{inputs}); output o(n: 1..2); var s: 0..{states};\n"
            "initial state Only {\n" + "".join(
                f"on i(n) [s == {state} && n == {each}] "
                f"{{ s = {target}; {f'emit o({output});' if output else ''} }}\n"
                for state, each, target, output in written(machine)) + "} }")


def ambit(*arguments: str) -> Optional[Any]:
    """None if no suite is short enough."""
    done = subprocess.run(["ambit", *arguments, "--format", "json"], capture_output=True, text=True)
    if done.returncode == 2 and "within --max-length" in done.stderr:
        return None
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def tests_of(suite: Any) -> list[Test]:
    def number(message: Any) -> int:
        return int(message["args"][0] if message["args"] else message["name"][1:])

    tests: list[Test] = []
    for stored in suite["tests"]:
        tests.append(test := [])
        for step in stored["steps"]:
            each = number(step["input"][0]) if step.get("input") else test.pop()[0]
            test.append((each, number(step["output"][0]) if step.get("output") else 0))
    return tests


def survivors(machine: Machine, inputs: int, suite: Any, states: int) -> bool:
    return any(differ(machine, other, inputs)
               for other in passing_machines(tests_of(suite), states))


def check(seed: int, folder: Path) -> tuple[bool, bool]:
    """Whether there is a suite, and whether a fault with one state too many survives it."""
    dice = random.Random(seed)
    extra = dice.choice([0, 0, 1, 1, 2])
    states, inputs = dice.randint(1, 5 - extra), dice.randint(1, 3)
    machine = random_machine(dice, states, inputs)
    if not any(output for _, output in machine.values()):
        return False, False
    write, name = dice.choice([(as_dot, "m.dot"), (as_lts, "m.amb"), (as_chart, "m.amb")])
    (folder / name).write_text(write(machine))
    options = [str(folder / name), "--criterion", "complete", "--extra-states", str(extra)]
    longest = dice.choice([None, None, dice.randint(3, 12)])
    options += ["--max-length", str(longest)] if longest else []
    suite = ambit("generate", *options)
    if suite is None:
        return False, False

    bound = minimal_size(machine, states, inputs) + extra
    context = f"seed {seed}: {options}\n{write(machine)}"
    assert any(True for _ in passing_machines(tests_of(suite), bound)), context
    assert not survivors(machine, inputs, suite, bound), context
    assert not longest or all(len(test["steps"]) <= longest for test in suite["tests"]), context
    (folder / "suite.json").write_text(json.dumps(suite))
    score = ambit("coverage", *options, "--suite", str(folder / "suite.json"))
    assert score and score["covered"] == score["requirements"] == len(suite["tests"]), context
    return True, survivors(machine, inputs, suite, bound + 1)


def main() -> None:
    count, first = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0
    with tempfile.TemporaryDirectory() as folder:
        results = [check(seed, Path(folder)) for seed in range(first, first + count)]
    suites, tight = (sum(column) for column in zip(*results))
    print(f"{suites} suites are complete; a machine with one more state escapes {tight}")
    assert suites > count / 2 and tight > suites / 2, "the oracle checks too little"


if __name__ == "__main__":
    main()
