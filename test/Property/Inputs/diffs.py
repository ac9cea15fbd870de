"""Tests `diff` and `generate --update` on random models and edits, by the naive interpreter."""
import argparse
import collections
import json
import random
import re
import sys
import tempfile
from pathlib import Path

from additions import random_extended_chart
from charts import IMPORTED, IMPORTED_FILE, random_chart
from naive import CUT_OFF, UNSENT
from naive_lts import LtsMachine, ReplyingLts
from naive_oracle import QUEUE_BOUND, is_lively, machine_of
from replay import replay, replay_lts
from search import (Told, compare, difference, following, is_playable, outcomes_along,
                    random_run)
from stimuli import run_text
from transition_systems import random_lts
from trial import GivenUp, Trial

MAKERS = 5 * [random_chart] + 3 * [random_extended_chart] + 2 * [random_lts]
EDITS_OF_A_MODEL = 3
NEW, STORED = "new.amb", "stored.json"


def shifted_ids(_, text):
    extra = "input aa; output ab;" + " var ac: bool;" * (not text.startswith("lts"))
    return text.replace("{\n", "{\n" + extra + "\n", 1)


def reversed_enumerators(_, text):
    return re.sub(r"(enum \w+ \{ )([^}]*)( \})",
                  lambda found: found[1] + ", ".join(found[2].split(", ")[::-1]) + found[3], text)


def renamed_state(rng, text):
    names = re.findall(r"\bstate (\w+)", text) or re.findall(r"\bs\d", text)
    return re.sub(rf"\b{rng.choice(names)}\b", "Renamed", text)


def swapped_lines(rng, text):
    lines = text.split("\n")
    may_move = [re.fullmatch(r" *(on|after|input|output|sensor|s\d) .*;", line) for line in lines]
    places = [at for at in range(len(lines) - 1) if may_move[at] and may_move[at + 1]]
    for at in rng.sample(places, min(len(places), 2)):
        lines[at:at + 2] = lines[at + 1], lines[at]
    return "\n".join(lines)


def edits(rng, trial):
    """Mutants and the results of passes, disguised so that they share no ids with the model."""
    listed = json.loads(trial.run("mutate", "--list", "--format", "json", is_plain=True).stdout)
    ids = [each["id"] for each in listed["mutants"]]
    chosen = rng.sample(ids, min(len(ids), EDITS_OF_A_MODEL - 1))
    shown = chosen and trial.run("mutate", "--show", ",".join(chosen), is_plain=True).stdout
    folded = trial.run("opt", "--passes=fold-constants", is_plain=True).stdout
    for text in re.split(r"// mutant .*\n", shown or "")[1:] + [folded]:
        for disguise in (shifted_ids, reversed_enumerators, renamed_state, swapped_lines):
            text = disguise(rng, text) if rng.random() < 0.5 else text
        yield text


def as_implementation(text):
    machine = machine_of(text, ReplyingLts)
    for state in () if isinstance(machine, LtsMachine) else machine.model.states:
        state.assumptions = []
    return machine


def tells_apart(machines, line):
    """Whether the run shows a difference to the first one's tester. None if that is not known."""
    try:
        run = machines[0].interface.run_of_line(line)
    except KeyError:
        return False
    steps = [step for machine in machines for step in outcomes_along(machine, run)]
    if any(each.config == CUT_OFF for step in steps for each in step) or max(map(len, steps)) > 24:
        return None
    try:
        pairs = compare(machines, False, (), [each.start() for each in machines])
        for stimulus in run:
            after = [[following(*side, stimulus) for side in zip(machines, pair)] for pair in pairs]
            pairs = [each for pair in after for each in compare(machines, False, run, pair)]
            if any(not is_playable(own) and own[0].config != UNSENT and is_playable(other)
                   for own, other in after):
                return True
    except Told:
        return True
    return False


def check_diff(rng, trial, old, new, counts):
    result = trial.run("diff", NEW, "--observe", "outputs", "--format", "summary")
    report = json.loads(result.stdout)
    counts[report["verdict"]] += 1
    assert result.returncode == {"alike": 0, "different": 1, "undecided": 3}[report["verdict"]]
    ways = [(machine_of(own, ReplyingLts), as_implementation(other))
            for own, other in ((old, new), (new, old))]
    if report["verdict"] == "alike":
        for own, other in ways:
            run = difference(own, other, False, [random_run(own, rng, 25) for _ in range(4)])
            assert run is None, f"they are not alike on '{run_text(run)}'"
    # The interpreter takes a condition for an input, where Ambit sees it as part of a reply.
    if "condition" in old + new:
        return
    for run in report["runs"]:
        answers = [tells_apart(way, run["inputs"]) for way in ways]
        assert answers != [False, False], f"they do not differ on '{run['inputs']}'"
        counts["runs confirmed"] += True in answers
    if report["runs"] and report["runs"][0]["shortest"]:
        counts["shortest runs"] += 1
        for run in (difference(*way, False, []) for way in ways):
            assert run is None or len(run) >= report["runs"][0]["steps"], (
                f"'{run_text(run)}' is shorter")
    if report["runs"]:
        check_suite(trial.json("diff", NEW, "--observe", "outputs"), new)


def check_suite(suite, text):
    machine = machine_of(text, LtsMachine)
    for test in suite["tests"]:
        (replay_lts if isinstance(machine, LtsMachine) else replay)(machine, test)


def stimuli_of(test):
    return [(sorted(step["input"], key=str), step.get("wait_ms")) for step in test["steps"]
            if step["input"] or "wait_ms" in step]


def check_update(trial, stored, new, counts):
    result = trial.run("generate", "--update", STORED, "--format", "json", model=NEW,
                       statuses=(0, 1, 2, 3))
    if result.returncode == 2:
        assert "no test of this suite fits" in result.stderr, result.stderr
        return
    updated = json.loads(result.stdout)
    check_suite(updated, new)
    if "[invalid-test]" not in result.stderr:
        counts["suites updated"] += 1
        assert [(test["id"], stimuli_of(test)) for test in stored["tests"]] == [
            (test["id"], stimuli_of(test)) for test in updated["tests"][:len(stored["tests"])]]


def try_model(seed, folder, counts):
    rng = random.Random(seed)
    while not is_lively(old := MAKERS[seed % len(MAKERS)](rng).text):
        pass
    trial = Trial(folder, old)
    trial.write(IMPORTED_FILE, IMPORTED)
    trial.options = () if old.startswith("lts") else ("--queue-bound", str(QUEUE_BOUND))
    stored = trial.json("generate")
    trial.write(STORED, json.dumps(stored))
    for new in edits(rng, trial):
        trial.write(NEW, new)
        try:
            check_diff(rng, trial, old, new, counts)
            check_update(trial, stored, new, counts)
        except AssertionError as fault:
            counts["faults"] += 1
            print(f"seed {seed}: {fault}", old, new, trial.commands[-1], sep="\n", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", type=int, required=True)
    parser.add_argument("--seed", type=int, default=1, help="of the first model")
    options, counts = parser.parse_args(), collections.Counter(faults=0)
    for seed in range(options.seed, options.seed + options.models):
        with tempfile.TemporaryDirectory() as folder:
            try:
                try_model(seed, Path(folder), counts)
            except GivenUp:
                counts["given up"] += 1
    for name, count in sorted(counts.items()):
        print(f"{count:8} {name}")
    return 1 if counts["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
