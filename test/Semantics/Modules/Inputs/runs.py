"""runs.py FOLDER: compares every maximal run of each Estelle file with what its first line says.

That line reads `{ OPTIONS runs: a b | b a }`. A step is the names of its transitions, joined by
`+`; a wait is its milliseconds; a run-time error is `error: TEXT`. Each file, converted to Ambit,
must also have the same graph.
"""
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path


def explore(path, options):
    return subprocess.run(["ambit", "explore", str(path), "--format", "aut", *options],
                          capture_output=True, text=True)


def step_of(label):
    stimulus = label.split(" / ")[0]
    if wait := re.fullmatch(r"@wait\((\d+)ms\)", stimulus):
        return wait[1]
    return "+".join(sorted(each.rsplit(".", 1)[-1] for each in stimulus.split("+")))


def runs_of(graph):
    arcs = defaultdict(list)
    for source, label, target in re.findall(r'\((\d+), *"(.*)", *(\d+)\)', graph):
        arcs[source].append((step_of(label), target))

    def walk(node, run):
        assert len(run) < 20, f"no end to {run}"
        if not arcs[node]:
            yield " ".join(step for step in run if step != "i")
        for step, target in arcs[node]:
            yield from walk(target, run + [step])
    return set(walk(re.match(r"des \((\d+)", graph)[1], []))


problems = []
files = sorted(Path(sys.argv[1]).glob("*.stl"))
for path in files:
    heading = re.match(r"\{ *(.*?) *(?:runs|(?=error)):? *(.*?) *\}", path.read_text())
    options, claim = heading.groups()
    result = explore(path, options.split())
    if claim.startswith("error: "):
        if result.returncode != 1 or not re.search(rf"{path.name}:\d+:\d+: {claim}", result.stderr):
            problems.append(f"{path.name}: no {claim}\n{result.stderr}")
    elif result.returncode != 0 or runs_of(result.stdout) != set(claim.split(" | ")):
        problems.append(f"{path.name}: {sorted(runs_of(result.stdout))}\n{result.stderr}")
    converted = path.with_suffix(".amb")
    subprocess.run(["ambit", "convert", str(path), "-o", str(converted)], capture_output=True)
    again = explore(converted, options.split())
    if (again.returncode, again.stdout) != (result.returncode, result.stdout):
        problems.append(f"{converted.name} has another graph\n{again.stderr}")
sys.exit("\n".join(problems) or (0 if files else "no files"))
