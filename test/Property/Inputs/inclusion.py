"""A suite that is adequate for one criterion is adequate for those that it includes."""
import sys

from harness import ambit, ambit_json, for_seeds

SCRATCH = sys.argv[2]
ALWAYS = {
    "all-k-configuration-paths": ["all-one-loop-paths", "all-k-c0-paths"],
    "all-one-loop-paths": ["all-simple-paths", "all-arcs"],
    "all-simple-paths": ["all-loop-free-paths"],
    "all-loop-free-paths": ["all-configurations"],
    "all-arcs": ["all-configurations"],
}


class Graph:
    def __init__(self, seed, rng):
        size = rng.randint(2, 5)
        self.acyclic, self.reinitiable = seed % 4 == 0, seed % 2 == 1
        self.arcs = [(rng.randrange(node), node) for node in range(1, size)]
        for _ in range(rng.randint(0, 3)):
            ends = rng.sample(range(size), 2) if self.acyclic else rng.choices(range(size), k=2)
            self.arcs.append(tuple(sorted(ends) if self.acyclic else ends))
        if self.reinitiable:
            self.arcs += [(node, rng.randrange(node)) for node in range(1, size)]
        arcs = "".join(f"s{a} -> s{b} : t{index};\n" for index, (a, b) in enumerate(self.arcs))
        self.text = f"lts Random {{\ninitial s0;\n{arcs}}}\n"


def check(graph, text):
    claims = dict(ALWAYS)
    if graph.acyclic:
        claims["all-paths"] = ["all-k-configuration-paths", "all-k-c0-paths"]
    if graph.reinitiable:
        claims["all-k-c0-paths"] = ["all-simple-paths", "all-arcs"]
    for stronger, weaker in claims.items():
        for strategy in ("tree", "tour"):
            ambit(text, "generate", "--criterion", stronger, "--strategy", strategy, "-o", SCRATCH)
            score = ambit_json(text, "coverage", "--suite", SCRATCH,
                               "--criterion", ",".join([stronger] + weaker))
            assert score["covered"] == score["requirements"], (stronger, strategy, score)


for_seeds(Graph, check)
