"""What the corpus tests share: running Ambit, and reading a corpus index."""
import csv
import json
import subprocess
from pathlib import Path


def ambit(*words, **options):
    return subprocess.run(["ambit", *map(str, words)], capture_output=True, text=True, **options)


def document(*words):
    run = ambit(*words, "--format", "json")
    assert run.stdout, (words, run.returncode, run.stderr)
    return json.loads(run.stdout)


def indexed(folder):
    """Each model of a corpus folder, with its tags."""
    with open(Path(folder, "INDEX.tsv"), newline="") as index:
        for row in csv.DictReader(index, delimiter="\t"):
            yield Path(folder, row["file"]), set((row["tags"] or "").split())


def graph_of(model, *options):
    """The start of the reachability graph, with its states and labels."""
    run = ambit("explore", model, "--format", "aut", "--max-configurations", 300, *options)
    assert run.returncode in (0, 1, 3), (model, run.stderr)
    return run.stdout


def check_round_trip(model, scratch):
    copy = Path(scratch, "copy.amb")
    assert ambit("convert", model, "-o", copy).returncode == 0, model
    assert graph_of(model) == graph_of(copy), f"{model} differs from its .amb"
