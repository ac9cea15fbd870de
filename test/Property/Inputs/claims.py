"""Tests Ambit's claims about random models against runs that Ambit did not choose."""
import argparse
import collections
import itertools
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from additions import random_extended_chart
from charts import IMPORTED, IMPORTED_FILE, random_chart
from checks import Checks
from naive_oracle import NaiveOracle, is_lively
from system_oracle import SystemOracle
from systems import random_system
from transition_systems import random_lts
from trial import GivenUp, Trial

MAKERS = 7 * [random_chart] + 2 * [random_system] + [random_lts]
ADDITIONS = {"never": MAKERS, "sometimes": MAKERS + len(MAKERS) * [random_extended_chart],
             "always": [random_extended_chart]}
CLAIMS = ["properties that hold", "invariants that hold", "unreachable predicates",
          "dead transitions", "dead states", "witnesses", "infeasible requirements",
          "equivalent mutants", "mutation operators among them",
          "results of passes", "suites replayed", "scores compared",
          "temporal properties that hold", "vacuous properties", "violations",
          "witnesses with a loop", "triggers settled"]
KINDS = ["LTSs", "run-to-completion statecharts", "synchronous statecharts", "whole systems",
         "systems with chosen modules", "statecharts with additions"]


def try_model(seed, makers, folder, keep, counts, operators):
    rng = random.Random(seed)
    make = makers[seed % len(makers)]
    model = make(rng)
    while make is not random_system and not is_lively(model.text) and rng.random() < 0.9:
        model = make(rng)
    counts[model.kind] += 1
    trial = Trial(folder, model.text)
    trial.write(IMPORTED_FILE, IMPORTED)

    def passes(name, work):
        trial.commands.clear()
        try:
            return work() or True
        except GivenUp:
            counts["checks that ran out of time"] += 1
        except (AssertionError, subprocess.TimeoutExpired) as fault:
            counts["faults"] += 1
            kept = keep / f"{seed}-{name}"
            trial.write("fault.txt", "\n".join([str(fault), *trial.commands, ""]))
            shutil.copytree(folder, kept, dirs_exist_ok=True)
            print(f"seed {seed}: {fault}", f"cd {kept}", *trial.commands[-2:], sep="\n  ",
                  flush=True)

    kind_of_oracle = SystemOracle if make is random_system else NaiveOracle
    oracle = passes("runs", lambda: kind_of_oracle(rng, model, trial))
    for check in Checks(rng, trial, oracle, counts, operators).all() if oracle else ():
        passes(check.__name__, check)


def main():
    parser = argparse.ArgumentParser(prog="oracle", description=__doc__)
    amount = parser.add_mutually_exclusive_group(required=True)
    amount.add_argument("--minutes", type=float, help="go on for this long")
    amount.add_argument("--models", type=int, help="try this many models")
    parser.add_argument("--seed", type=int, default=random.randrange(10 ** 9),
                        help="of the first model; each further model takes the next")
    parser.add_argument("--keep", type=Path, required=True, metavar="FOLDER",
                        help="where the models with faults go")
    parser.add_argument("--additions", choices=ADDITIONS, default="sometimes",
                        help="whether models have lists, assumptions, properties and the like")
    options = parser.parse_args()
    counts, operators, start = collections.Counter(), set(), time.monotonic()
    for seed in itertools.islice(itertools.count(options.seed), options.models):
        with tempfile.TemporaryDirectory() as folder:
            try:
                try_model(seed, ADDITIONS[options.additions], Path(folder), options.keep.resolve(),
                          counts, operators)
            except Exception:
                print(f"seed {seed}: the oracle itself has failed", file=sys.stderr)
                raise
        if options.minutes and time.monotonic() - start > 60 * options.minutes:
            break
    print(f"seeds {options.seed} to {seed}, in {time.monotonic() - start:.0f} s")
    counts["mutation operators among them"] = len(operators)
    for name in KINDS + CLAIMS + ["runs", "checks that ran out of time", "faults"]:
        print(f"{counts[name]:8} {name}")
    return 1 if counts["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
