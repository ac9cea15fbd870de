"""Compares tours on flat models with data against the optimum of an exhaustive search."""
import collections

from harness import SmallChart, ambit_json, for_seeds

MOST_GOALS = 15
FEATURES = ["second variable", "logic", "argument"]
ratios = []


def optimum(chart, pairs):
    """The least steps + tests, or None if there are too many goals to search."""
    origin = (chart.machine.start()[0].config, None)
    moves, goals, open_places = {}, {}, [origin]
    while open_places:
        config, last = place = open_places.pop()
        if place in moves:
            continue
        moves[place] = {(origin, 0)}
        for _, outcome in chart.graph.arcs(config):
            goal = (last, outcome.fired) if pairs else outcome.fired
            bit = 0 if pairs and not last else 1 << goals.setdefault(goal, len(goals))
            moves[place].add(((outcome.config, outcome.fired if pairs else None), bit))
        open_places += [target for target, _ in moves[place]]
    if not 0 < len(goals) <= MOST_GOALS:
        return None
    number = {place: index for index, place in enumerate(moves)}
    moves = [[(number[target], bit) for target, bit in each] for each in moves.values()]
    queue, seen = collections.deque([(0, 0, 1)]), set()
    while True:
        place, met, cost = queue.popleft()
        if met == (1 << len(goals)) - 1:
            return cost
        for target, bit in moves[place]:
            if (target, met | bit) not in seen:
                seen.add((target, met | bit))
                queue.append((target, met | bit, cost + 1))


def check(chart, text):
    for criterion in ("all-transitions", "all-transition-pairs"):
        best = optimum(chart, criterion != "all-transitions")
        if best is None:
            continue
        summary = ambit_json(text, "generate", "--criterion", criterion)["summary"]
        cost = summary["steps"] + summary["tests"]
        assert summary["lower_bound"] <= best <= cost <= 1.1 * best, (criterion, summary, best)
        assert cost == best or not summary["optimal"]
        ratios.append(cost / best)


for_seeds(lambda seed, rng: SmallChart(rng, FEATURES, transitions=(1, 3)), check)
print(f"{len(ratios)} tours, the worst {max(ratios):.3f} times the optimum")
