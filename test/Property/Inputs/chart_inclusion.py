"""All arcs include all broadcasts, and all history configurations."""
import sys

from charts import RandomChart
from harness import ambit, ambit_json, for_seeds

SCRATCH = sys.argv[2]
FEATURES = ["history", "parallel", "synchronous", "event", "argument", "entry and exit"]
seen = {"all-broadcasts": 0, "all-history-configurations": 0}


def check(_, text):
    ambit(text, "generate", "--criterion", "all-arcs", "-o", SCRATCH)
    for weaker in seen:
        if weaker == "all-broadcasts" or "history" in text:
            score = ambit_json(text, "coverage", "--suite", SCRATCH, "--criterion", weaker)
            assert score["covered"] == score["requirements"], score
            seen[weaker] += score["requirements"]


for_seeds(lambda seed, rng: RandomChart(rng, FEATURES, transitions=(1, 3)), check)
assert all(seen.values()), seen
