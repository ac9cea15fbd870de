"""The lift's bug `wrong-target` fails a test at the first all-clear that the lift takes."""
import json
import sys

page = json.load(open(sys.argv[1]))
expected = {}
for test in page["tests"]:
    steps = [page["steps"][step] for step in test["steps"]]
    taken = [step["stimulus"] == "allClear" and not step.get("ignored") for step in steps]
    expected[test["id"]] = ("fail", taken.index(True)) if any(taken) else ("pass", None)
assert {verdict for verdict, _ in expected.values()} == {"pass", "fail"}, expected
assert {each["test"]: (each["verdict"], each["step"]) for each in page["verdicts"]} == expected
