import re

from harness import ambit, ambit_json, for_seeds, small_chart
from values import to_text


def make(seed, rng):
    return small_chart(rng, synchronous=seed % 3 == 1, timers=seed % 4 == 2, choice=seed % 5 == 3)


def is_heeded(config, inputs):
    """The graph leaves out a set with an input that triggers nothing in the active states."""
    return set(inputs) <= {event for state in config.active for transition in state.transitions
                           for patterns in transition.trigger for event, _ in patterns}


def check(chart, text):
    printed = ambit(text, "convert")
    assert ambit(printed, "convert") == printed, "print-then-parse is not the identity"
    dot = ambit(text, "explore", "--format", "dot", "--time-step", "1")
    assert ambit(printed, "explore", "--format", "dot", "--time-step", "1") == dot

    machine = chart.machine

    def label(config):
        values = [f"{name}={to_text(value)}"
                  for name, value in zip(machine.model.variables, config.values)]
        return ", ".join(machine.state_names(config) + values)

    graph = {config: [(tuple(name for name, _ in stimulus.inputs), stimulus.wait, outcome)
                      for stimulus, outcome in chart.graph.arcs(config)]
             for config in chart.graph.steps}
    nodes = dict(re.findall(r'^  (C\d+) \[label="(.*)"\]', dot, re.M))
    assert set(nodes.values()) == {label(config) for config in graph}

    found = {(nodes[source], tuple(re.findall(r"\b[abc]\b", step)), nodes[target])
             for source, target, step in re.findall(r'(C\d+) -> (C\d+) \[label="(.*)"', dot)
             if "@wait" not in step}
    assert found == {(label(config), inputs, label(outcome.config))
                     for config, steps in graph.items() for inputs, wait, outcome in steps
                     if not wait and is_heeded(config, inputs)}

    # Ambit forgets a history that cannot matter, and skips waits that cannot: fewer configurations.
    if "either" not in text and not any(config.timers or config.memory for config in graph):
        counts = ambit_json(text, "explore")
        arcs = {(config, inputs, outcome.fired, outcome.config) for config, steps in graph.items()
                for inputs, _, outcome in steps if is_heeded(config, inputs)}
        assert (counts["configurations"], counts["arcs"]) == (len(graph), len(arcs))


for_seeds(make, check)
