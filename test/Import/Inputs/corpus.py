"""Every real model loads with as many transitions as its text has, and survives printing."""
import re
import subprocess
import sys
from pathlib import Path


def convert(path, text=None):
    return subprocess.run(["ambit", "convert", path], input=text, text=True, check=True,
                          stdout=subprocess.PIPE).stdout


def transitions_in(path):
    lines = path.read_text().splitlines()
    if path.suffix == ".aut":
        return len({line.strip() for line in lines[1:] if line.strip()})
    edges = {line.strip() for line in lines if "->" in line and "__start" not in line}
    return sum(edge.partition("<br")[0].count("|") + 1 if "<br" in edge else 1 for edge in edges)


corpus = Path(sys.argv[1])
paths = [*corpus.glob("dot/*/*.dot"), *corpus.glob("aut/*/*.aut")]
assert paths
for path in paths:
    printed = convert(path)
    assert len(re.findall(r"^  \S+ -> ", printed, re.M)) == transitions_in(path), path
    assert convert("-", printed) == printed, path
