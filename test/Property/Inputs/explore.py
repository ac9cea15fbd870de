import re

import naive
from charts import VARIABLES
from harness import ambit, ambit_json, for_seeds, small_chart


def make(seed, rng):
    return small_chart(rng, synchronous=seed % 3 == 1, timers=seed % 4 == 2, choice=seed % 5 == 3)


def check(chart, text):
    printed = ambit(text, "convert")
    assert ambit(printed, "convert") == printed, "print-then-parse is not the identity"
    dot = ambit(text, "explore", "--format", "dot", "--time-step", "1")
    assert ambit(printed, "explore", "--format", "dot", "--time-step", "1") == dot

    def label(config):
        values = [f"{name}={value}" for name, value in zip(VARIABLES, config.values)]
        return ", ".join(naive.state_names(chart, config) + values)

    graph = naive.explore(chart)
    nodes = dict(re.findall(r'^  (C\d+) \[label="(.*)"\]', dot, re.M))
    assert set(nodes.values()) == {label(config) for config in graph}

    found = {(nodes[source], tuple(re.findall(r"\b[abc]\b", step)), nodes[target])
             for source, target, step in re.findall(r'(C\d+) -> (C\d+) \[label="(.*)"', dot)
             if "@wait" not in step}
    assert found == {(label(config), stimulus.inputs, label(outcome.config))
                     for config, steps in graph.items() for stimulus, outcome in steps
                     if not stimulus.wait}

    # Ambit forgets a history that cannot matter, and skips waits that cannot: fewer configurations.
    if not chart.choice and not any(config.timers or config.memory for config in graph):
        counts = ambit_json(text, "explore")
        arcs = {(config, stimulus.inputs, outcome.fired, outcome.config)
                for config, steps in graph.items() for stimulus, outcome in steps}
        assert (counts["configurations"], counts["arcs"]) == (len(graph), len(arcs))


for_seeds(make, check)
