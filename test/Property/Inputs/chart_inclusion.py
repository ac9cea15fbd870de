"""All arcs include all broadcasts, and all history configurations."""
import sys

from charts import Chart
from harness import ambit, ambit_json, for_seeds

SCRATCH = sys.argv[2]
seen = {"all-broadcasts": 0, "all-history-configurations": 0}


def check(chart, text):
    ambit(text, "generate", "--criterion", "all-arcs", "-o", SCRATCH)
    for weaker in seen:
        if weaker == "all-broadcasts" or any(state.histories for state in chart.states):
            score = ambit_json(text, "coverage", "--suite", SCRATCH, "--criterion", weaker)
            assert score["covered"] == score["requirements"], score
            seen[weaker] += score["requirements"]


for_seeds(lambda seed, rng: Chart(rng), check)
assert all(seen.values()), seen
