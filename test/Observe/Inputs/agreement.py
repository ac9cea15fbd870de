"""agreement.py COUNT: on random charts with unseen choices, coverage confirms generate's count."""
import json
import random
import re
import subprocess
import sys
from pathlib import Path

ACTIONS = ["", "emit o;", "x = !x;", "y = x;", "emit e;", "emit f;", "x = x;"]
GUARDS = ["", "[x]", "[!x]", "[x && y]", "[x || !y]"]


def chart(rng):
    lines = ["statechart M {", "input a, b; output o; event e, f; var x: bool; var y: bool;"]
    for source in range(2):
        lines.append(f"{'initial ' * (source == 0)}state s{source} {{")
        for name in "ab":
            first, second = rng.sample(ACTIONS, 2)
            lines.append(f"on {name} {rng.choice(GUARDS) * (name == 'b')} -> s{rng.randrange(2)} "
                         f"{{ either {{ {first} }} or {{ {second} }} }}")
        for name in "ef":
            lines.append(f"on {name} {rng.choice(GUARDS)} {{ {rng.choice(ACTIONS[:4])} }}")
        lines.append("}")
    return "\n".join(lines + ["}"])


def ambit(*words):
    return subprocess.run(["ambit", *words], check=True, text=True, capture_output=True).stdout


choices = 0
for seed in range(int(sys.argv[1])):
    Path("random.amb").write_text(chart(random.Random(seed)))
    for criterion in ("all-transitions", "mcdc", "all-arcs", "robustness", "all-uses"):
        subject = ["random.amb", "--criterion", criterion]
        suite = ambit("generate", *subject, "--format", "json")
        Path("random.json").write_text(suite)
        scored = ambit("coverage", *subject, "--suite", "random.json")
        confirmed = int(re.match(r"\S+ (\d+) of", scored)[1])
        assert confirmed == json.loads(suite)["summary"]["covered"], (seed, scored)
        choices += suite.count('"choice"')
assert choices > 0
