"""diagram_corpus.py FOLDER SCRATCH: makes a suite for each model, and prints the outcomes."""
import json
import sys
from pathlib import Path

from harness import ambit, check_round_trip, document, indexed


def check_stars_trace(model):
    """The stimuli set guards and send events; the expected trace lists the calls that follow."""
    inputs = []
    for line in model.with_suffix(".stimuli.txt").read_text().split("\n"):
        inputs.append(f"@set({line})" if "=" in line else line)
    (test,) = document("simulate", model, "--inputs", " ".join(inputs))["tests"]
    found = [[each["name"] for each in outputs]
             for outputs in [test["initial_output"], *(step["output"] for step in test["steps"])]]
    expected = [[]]
    for line in model.with_suffix(".expected.txt").read_text().split("\n"):
        if line.startswith("-->"):
            expected.append([])
        elif line.endswith("()"):
            expected[-1].append(line.partition("Impl_")[2].removesuffix("()"))
    assert found == expected, (model, found, expected)


folder, scratch = sys.argv[1:]
loaded = traces = 0
for model, tags in indexed(folder):
    suite = Path(scratch, "suite.json")
    run = ambit("generate", model, "-o", suite)
    if run.returncode == 2:
        print("refused:", run.stderr.split("\n")[0].removeprefix(folder))
        continue
    assert run.returncode == 0 and "invalid" not in tags, (model, run.stderr)
    summary = json.loads(suite.read_text())["summary"]
    assert summary["covered"] + summary["infeasible"] == summary["requirements"], model
    if summary["infeasible"]:
        print(f"infeasible: {model.name} {summary['infeasible']}")
    check_round_trip(model, scratch)
    loaded += 1
    if model.with_suffix(".expected.txt").exists():
        check_stars_trace(model)
        traces += 1
print(f"{loaded} load, {traces} traces")
