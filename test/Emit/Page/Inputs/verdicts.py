"""The lift's bug `wrong-target` fails exactly the tests that give the all-clear, at that step."""
import json
import sys

page = json.load(open(sys.argv[1]))
expected = {}
for test in page["tests"]:
    stimuli = [page["steps"][step]["stimulus"] for step in test["steps"]]
    expected[test["id"]] = (("fail", stimuli.index("allClear")) if "allClear" in stimuli
                            else ("pass", None))
assert {verdict for verdict, _ in expected.values()} == {"pass", "fail"}, expected
assert {each["test"]: (each["verdict"], each["step"]) for each in page["verdicts"]} == expected
