"""Random labelled transition systems, as text."""
import collections

from charts import ANNOTATIONS

INPUT_LABELS = ["?a", "?b", "?a / !p", "?b / !q", "?a / !p, !q"]
FURTHER_LABELS = (["!p", "!q", "!p, !q"], [""], ["", "!p"], ["c", 'step "press it"'],
                  ['expect "lamp lit"'], ['condition "is full"'], ["?net.up", "!net.down"])
RandomLts = collections.namedtuple("RandomLts", "text kind")


def random_lts(rng):
    states = [f"s{number}" for number in range(rng.randint(2, 4))] + ["7"] * (rng.random() < 0.2)
    labels = INPUT_LABELS + 2 * sum(rng.sample(FURTHER_LABELS, rng.randint(0, 2)), [])
    arcs = dict.fromkeys([("s0", "s1", "?a / !q")] + [
        (source, rng.choice(states), rng.choice(labels))
        for source in states for _ in range(rng.choice([0, 1, 2, 2, 3]))])
    lines = ["initial s0;"]
    for number, (source, target, label) in enumerate(arcs):
        name, note = (f"t{number}: ", rng.choice(ANNOTATIONS)) if rng.random() < 0.1 else ("", "")
        lines.append(f"{name}{source} -> {target}{' : ' * bool(label)}{label} {note}".strip() + ";")
    extras = [f"final {rng.choice(list(arcs))[1]};", "state spare; input z; output r;",
              "purpose P = * a;"]
    lines += [extra for extra in extras if rng.random() < 0.25]
    return RandomLts("\n".join(["lts Random {", *lines, "}", ""]), "LTSs")
