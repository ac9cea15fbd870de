"""provers.py FIRST_SEED COUNT: the provers alone give the verdicts that listing gives."""
import collections
import random
import sys
import tempfile
from pathlib import Path

from charts import IMPORTED, IMPORTED_FILE, random_chart
from naive_oracle import is_lively
from systems import random_system
from trial import GivenUp, Trial

LISTING = ("--engines", "exhaustive", "--time-step", "1", "--max-configurations", "20000")
PROVING = ("--engines", "bounded,inductive,slicing", "--time-step", "1")
CRITERIA = "all-transitions,all-states,mcdc,boundary-values,robustness,all-branches,all-values"


def verdicts_of_check(trial, engines):
    report = trial.json("check", *engines)
    return {each["name"]: each["verdict"] for each in report["properties"]
            if each["name"] != "reinitiable"}


def verdicts_of_requirements(trial, engines):
    """Without tests, a requirement that can be met is `missed`."""
    report = trial.json("coverage", "--suite", trial.write("one.lines", "start:\n"),
                        "--criterion", CRITERIA, "--trace", *engines)
    return {(part["criterion"], position, each["requirement"]): each["status"]
            for part in report["criteria"] for position, each in enumerate(part["listed"])}


def compare(trial, kind, counts):
    for verdicts in (verdicts_of_check, verdicts_of_requirements):
        listed, proved = verdicts(trial, LISTING), verdicts(trial, PROVING)
        for name, verdict in proved.items():
            known = listed.get(name, "unknown")
            if known not in ("unknown", "covered"):
                assert verdict in (known, "unknown"), (
                    f"{name} is {known} by listing, but {verdict} by the provers")
                counts[kind, known, verdict == known] += 1


def main():
    counts, first = collections.Counter(), int(sys.argv[1])
    for seed in range(first, first + int(sys.argv[2])):
        rng, is_system = random.Random(seed), seed % 3 == 0
        model = random_system(rng) if is_system else random_chart(rng)
        while not is_system and not is_lively(model.text):
            model = random_chart(rng)
        with tempfile.TemporaryDirectory() as folder:
            trial = Trial(Path(folder), model.text)
            trial.write(IMPORTED_FILE, IMPORTED)
            if is_system and model.is_cut:
                trial.options = "--components", "front" if model.is_nested else "front,back"
            elif is_system:
                trial.options = "--queue-bound", "1"
            try:
                compare(trial, "systems" if is_system else "charts", counts)
            except GivenUp:
                continue
            except AssertionError:
                print(f"seed {seed}:", model.text, *trial.commands[-2:], sep="\n", file=sys.stderr)
                raise
    for kind, verdict in sorted({key[:2] for key in counts}):
        same, left = counts[kind, verdict, True], counts[kind, verdict, False]
        print(f"{kind}: {same} of {same + left} {verdict}")


main()
