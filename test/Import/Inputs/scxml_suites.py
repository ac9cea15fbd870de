"""scxml_suites.py CORPUS SCRATCH: runs the W3C and SCION tests, and prints counts by class.

A test passes or is refused as unsupported. A wrong answer ends the run.
"""
import json
import sys
from collections import Counter
from pathlib import Path

from harness import ambit, check_round_trip, document, indexed

CLASSES = {"core", "int-bool", "send", "ecmascript"}
# Its script has a region's transition to itself stay inside the parallel state. By the W3C
# algorithm it leaves that state, which is what the file's other script expects. It does not count
# as passed.
AGAINST_THE_STANDARD = "more-parallel/test10b.scxml"


def run_w3c(model):
    test = document("simulate", model, "--inputs", "@wait " * 8)["tests"][0]
    assert test["steps"][-1]["states"] == ["pass"], (model, test["steps"][-1]["states"])


def run_scion(model):
    script = json.loads(model.with_suffix(".json").read_text())
    if model.match(AGAINST_THE_STANDARD):
        script = script["legacySemantics"]
    inputs, expected = [], []
    for event in script["events"]:
        if "after" in event:
            inputs.append(f"@wait({event['after']}ms)")
            expected.append(None)
        inputs.append(event["event"]["name"])
        expected.append(event["nextConfiguration"])
    test = document("simulate", model, "--inputs", " ".join(inputs))["tests"][0]
    assert sorted(test["initial"]) == sorted(script["initialConfiguration"]), model
    for step, states in zip(test["steps"], expected, strict=True):
        assert states is None or sorted(step["states"]) == sorted(states), (model, step)


corpus, scratch = sys.argv[1:]
for folder, run in ("scxml-w3c", run_w3c), ("scxml-scion", run_scion):
    counts = Counter()
    for model, tags in indexed(Path(corpus, folder)):
        is_automatic = tags & CLASSES and not tags & {"manual", "basichttp"}
        # A test plays the part of an invoked service, so these cannot check themselves.
        if not is_automatic or "<invoke" in model.read_text():
            continue
        (kind,) = tags & CLASSES
        loaded = ambit("convert", model)
        counts[kind, loaded.returncode == 0] += not model.match(AGAINST_THE_STANDARD)
        if loaded.returncode == 0:
            run(model)
            check_round_trip(model, scratch)
        else:
            errors = [line for line in loaded.stderr.split("\n") if " error: " in line]
            assert errors and all("[unsupported]" in line for line in errors), errors
            print(errors[0], file=sys.stderr)
    for kind in sorted(CLASSES):
        print(f"{folder} {kind}: {counts[kind, True]} pass, {counts[kind, False]} refused")
