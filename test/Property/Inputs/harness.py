"""Runs a property on seeded random models, and shows the model that breaks it."""
import json
import os
import random
import subprocess
import sys

from charts import RandomChart
from naive import ChartMachine
from reader import read
from search import Exploration, has_target

PROGRAM = os.environ.get("AMBIT", "ambit")
MOST_STEPS, FEWEST_CONFIGURATIONS = 1500, 4


def ambit(text, command, *options, statuses=(0,)):
    result = subprocess.run([PROGRAM, command, "-", "--from", "amb", *options], input=text,
                            capture_output=True, text=True)
    assert result.returncode in statuses, f"{command} {options}: {result.stderr}"
    return result.stdout


def ambit_json(text, command, *options, statuses=(0,)):
    return json.loads(ambit(text, command, "--format", "json", *options, statuses=statuses))


class SmallChart:
    """One without run-time errors, which the naive interpreter explores quickly and wholly."""

    def __init__(self, rng, features, **shape):
        while True:
            self.text = RandomChart(rng, features, **shape).text
            self.machine = ChartMachine(read(self.text))
            self.graph = Exploration(self.machine, MOST_STEPS)
            outcomes = [outcome for _, outcome in self.graph.outcomes()]
            self.feasible = {transition for outcome in outcomes for transition in outcome.fired}
            if (self.graph.is_complete and all(map(has_target, outcomes))
                    and len(self.graph.runs) >= FEWEST_CONFIGURATIONS):
                return


def small_chart(rng, synchronous=False, timers=False, choice=False):
    features = ["logic", "event", "entry and exit", "argument", "sensor", "second variable",
                *rng.choice([["history"], ["parallel"], ["history", "parallel"]])]
    features += ["synchronous"] * synchronous + ["timer"] * timers + ["either"] * choice
    return SmallChart(rng, features, transitions=(1, 3))


def for_seeds(make, check):
    """The command line gives the number of seeds."""
    for seed in range(int(sys.argv[1])):
        model = make(seed, random.Random(seed))
        try:
            check(model, model.text)
        except AssertionError:
            print(f"seed {seed}:\n{model.text}", file=sys.stderr)
            raise
