"""Runs a property on seeded random models, and shows the model that breaks it."""
import json
import random
import subprocess
import sys

import naive
from charts import Chart


def ambit(text, command, *options, statuses=(0,)):
    result = subprocess.run(["ambit", command, "-", "--from", "amb", *options], input=text,
                            capture_output=True, text=True)
    assert result.returncode in statuses, f"{command} {options}: {result.stderr}"
    return result.stdout


def ambit_json(text, command, *options, statuses=(0,)):
    return json.loads(ambit(text, command, "--format", "json", *options, statuses=statuses))


def small_chart(rng, **features):
    """One that the naive interpreter explores quickly."""
    while not naive.explore(chart := Chart(rng, **features)):
        pass
    return chart


def for_seeds(make, check):
    """The command line gives the number of seeds."""
    for seed in range(int(sys.argv[1])):
        model = make(seed, random.Random(seed))
        try:
            check(model, model.text())
        except AssertionError:
            print(f"seed {seed}:\n{model.text()}", file=sys.stderr)
            raise


def stimuli_of(test):
    sensor = 0
    for step in test["steps"]:
        sensor = step.get("set", {}).get("s", sensor)
        arguments = [value for event in step["input"] for value in event["args"]]
        yield naive.Stimulus(tuple(event["name"] for event in step["input"]),
                             arguments[0] if arguments else 0, sensor, step.get("wait_ms", 0))


def outputs_of(events):
    return tuple((event["name"], tuple(event["args"])) for event in events)
