"""trace.py MODEL [OPTION...] < RUNS: simulates each run, and compares what happens.

Runs are separated by blank lines. A line is `INPUT => OUTPUTS | STATES`, and the first of a run
has no input. Both lists have commas; a line may leave out `| STATES`.
"""
import json
import sys

from harness import document


def shown(message):
    arguments = ", ".join(json.dumps(each) for each in message["args"])
    return message["name"] + (f"({arguments})" if arguments else "")


problems = []
for run in sys.stdin.read().strip().split("\n\n"):
    lines = [line.split("=>") for line in run.split("\n")]
    inputs = " ".join(line[0] for line in lines)
    (test,) = document("simulate", *sys.argv[1:], "--inputs", inputs)["tests"]
    steps = [{"output": test["initial_output"], "states": test["initial"]}, *test["steps"]]
    for (stimulus, expected), step in zip(lines, steps, strict=True):
        found = ", ".join(map(shown, step["output"]))
        if "|" in expected:
            found += " | " + ", ".join(step["states"])
        if found.strip() != expected.strip():
            problems.append(f"in '{inputs}', at '{stimulus}': {found}, not {expected}")
sys.exit("\n".join(problems) or 0)
