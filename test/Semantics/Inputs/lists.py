"""lists.py MODEL RUNS: compares random runs of Lists.amb with Python's own lists."""
import copy
import json
import random
import subprocess
import sys
from typing import Any

Output = tuple[str, Any]


class RunTimeError(Exception):
    """What the model should report."""


def fitted(items: list[Any], capacity: int) -> list[Any]:
    if len(items) > capacity:
        raise RunTimeError(f"{len(items)} items do not fit in a list of up to {capacity}")
    return items


def checked(index: int, items: list[Any]) -> int:
    if not 0 <= index < len(items):
        raise RunTimeError(f"index {index} is outside a list of {len(items)} item")
    return index


class Lists:
    def __init__(self) -> None:
        self.items = [7, 9]
        self.log: list[dict[str, Any]] = []

    def store(self, items: list[int]) -> list[Output]:
        self.items = fitted(items, 5)
        return [("now", self.items)]

    def step(self, name: str, args: list[Any]) -> list[Output]:
        items, first = self.items, args[0] if args else 0
        if name in ("drop", "put"):
            at = checked(first, items)
            return self.store(items[:at] + args[1:] + items[at + 1:])
        if name in ("note", "tag"):
            if name == "tag":
                fitted(self.log[checked(first, self.log)]["tags"] + [True], 2)
                self.log[first]["tags"].append(True)
            else:
                self.log = self.log[1:] if first in self.log else fitted(self.log + [first], 3)
            return [("entries", self.log)]
        actions: dict[str, Any] = {
            "push": lambda: self.store(items + [first]),
            "front": lambda: self.store([first] + items),
            "slide": lambda: self.store((items + [first])[1:]),
            "get": lambda: [("number", items[checked(first, items)])],
            "find": lambda: [("truth", first in items), ("number", sum(items))],
            "extend": lambda: [("now", first)] + self.store(items + first),
            "twice": lambda: self.store(items + items),
            "shrink": lambda: self.store([] if len(items) > 3 else fitted(items, 2)),
            "same": lambda: [("truth", first == items), ("truth", items != [])],
            "count": lambda: [("number", len(first))],
            "sense": lambda: [("now", first), ("truth", first == items)],
        }
        outputs: list[Output] = actions[name]()
        return outputs


def draw(rng: random.Random, model: Lists) -> tuple[str, list[Any]]:
    def some(most: int) -> list[int]:
        return [rng.randint(-3, 9) for _ in range(rng.randint(0, most))]

    item, index = rng.randint(-3, 9), rng.randint(-1, 5)
    like = model.items[:2] if rng.random() < 0.5 else some(2)
    entry = {"key": rng.randint(-1, 0), "tags": [x > 0 for x in some(2)]}
    choices: list[tuple[str, list[Any]]] = [
        ("push", [item]), ("front", [item]), ("slide", [item]), ("drop", [index]), ("get", [index]),
        ("put", [index, item]), ("find", [rng.randint(-4, 10)]), ("extend", [some(3)]),
        ("twice", []), ("shrink", []), ("same", [like]), ("note", [entry]), ("sense", [like]),
        ("tag", [rng.randint(0, 2)]), ("count", [rng.sample(range(5), rng.randint(0, 5))])]
    return rng.choice(choices)


def written(name: str, args: list[Any]) -> str:
    text = json.dumps(args)[1:-1].replace('"', "")
    return f"@set(near={text}) sense" if name == "sense" else f"{name}({text})" if args else name


def simulate(inputs: list[str]) -> "subprocess.CompletedProcess[str]":
    command = ["ambit", "simulate", sys.argv[1], "--format", "json", "--inputs", " ".join(inputs)]
    return subprocess.run(command, capture_output=True, text=True)


def compare(rng: random.Random) -> None:
    model, inputs, expected = Lists(), [], []
    failing: tuple[list[str], str] = ([], "")
    for _ in range(150):
        name, args = draw(rng, model)
        try:
            expected.append(copy.deepcopy(model.step(name, copy.deepcopy(args))))
            inputs.append(written(name, args))
        except RunTimeError as error:
            failing = (inputs + [written(name, args)], str(error))
    steps = json.loads(simulate(inputs).stdout)["tests"][0]["steps"]
    for text, step, outputs in zip(inputs, steps, expected, strict=True):
        given = [(each["name"], each["args"][0]) for each in step["output"]]
        assert given == outputs, (text, given, outputs)
    assert failing[1] and failing[1] in simulate(failing[0]).stderr, failing


for seed in range(int(sys.argv[2])):
    compare(random.Random(seed))
