"""random_diagrams.py SCRATCH: reads seeded random PlantUML."""
import random
import re
import sys
from pathlib import Path

from harness import ambit, check_round_trip

NAMES = list("ABCDEFGH")
ENDS = NAMES * 2 + ["[*]", "[H]", "B[H*]"]
KINDS = "choice fork join entryPoint exitPoint history start end".split()
DESCRIPTIONS = ["entry / x++", "exit / y()", "e / defer", "1. e / x = 0", "Entry: f()", "do / w"]
LABELS = ["", "", "e", "f(p) [p > x] / y(p)", "[g]", "[else]", "/ a()", "[x > 1]", "e / raise f",
          "after(1s)", "[in(B)]"]


def diagram(dice):
    lines, depth = ["[*] --> A"], 0
    for _ in range(dice.randint(3, 16)):
        name = dice.choice(NAMES[1:])
        (line,) = dice.choices(
            [f"state {name} {{", "}" if depth else "", "--",
             f"state {name} <<{dice.choice(KINDS)}>>", f"{name} : {dice.choice(DESCRIPTIONS)}",
             f"{dice.choice(ENDS)} --> {dice.choice(ENDS)} : {dice.choice(LABELS)}"],
            weights=[2, 2, 1, 2, 1, 12])
        depth += line.count("{") - line.count("}")
        lines.append(line)
    return "\n".join(lines + ["}"] * depth)


model = Path(sys.argv[1], "random.puml")
loaded = 0
for seed in range(230):
    model.write_text(diagram(random.Random(seed)))
    run = ambit("convert", model)
    errors = set(re.findall(r" error: .*\[(.*)\]$", run.stderr, re.M))
    assert run.returncode == (2 if errors else 0) and errors <= {"ill-formed"}, (seed, run.stderr)
    if not errors:
        check_round_trip(model, sys.argv[1])
        loaded += 1
assert loaded > 50, loaded
