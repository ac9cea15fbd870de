"""same_graph.py A.aut B.aut: two deterministic graphs must differ only in their numbering."""
import re
import sys
from pathlib import Path


def read(path: str) -> dict[int, dict[str, int]]:
    arcs: dict[int, dict[str, int]] = {}
    for source, label, target in re.findall(r'\((\d+), ?"(.*)", ?(\d+)\)', Path(path).read_text()):
        # Outputs at different ports have no order.
        label = " ".join(sorted(re.split(" / |, ", label)))
        assert label not in arcs.setdefault(int(source), {}), f"{path} is not deterministic"
        arcs[int(source)][label] = int(target)
    return arcs


first, second = read(sys.argv[1]), read(sys.argv[2])
twins, waiting = {0: 0}, [0]
for node in waiting:
    assert first[node].keys() == second[twins[node]].keys(), (first[node], second[twins[node]])
    for name, successor in first[node].items():
        if successor not in twins:
            waiting.append(successor)
        assert twins.setdefault(successor, second[twins[node]][name]) == second[twins[node]][name]
assert len(set(twins.values())) == len(first) == len(second) > 1
print(len(first), "nodes")
