"""Prints the outputs of a suite's first test, read from standard input: those of the start and of
each step, between bars."""
import json
import sys

test = json.load(sys.stdin)["tests"][0]
replies = [test.get("initial_output", [])] + [step["output"] for step in test["steps"]]
print("|".join(" ".join(output["name"] for output in reply) for reply in replies))
