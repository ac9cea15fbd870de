"""A slow and plain interpreter for the random statecharts, which shares nothing with Ambit."""
import collections
import functools
import itertools

from charts import INPUTS, LIMIT, VARIABLES

MOST_CONFIGURATIONS = 120
Config = collections.namedtuple("Config", "active values memory timers")
Outcome = collections.namedtuple("Outcome", "config outputs fired")
Stimulus = collections.namedtuple("Stimulus", "inputs argument sensor wait")


@functools.cache
def to_python(text):
    text = text.replace("&&", "and").replace("||", "or").replace("in(", "(active & ")
    return compile(text, "<model>", "eval")


def domain(transition):
    return next(state for state in transition.source.ancestors()
                if state.kind == "or" and state in transition.target.ancestors())


class Step:
    """One step under one sequence of choices."""

    def __init__(self, chart, config, stimulus, choices):
        self.chart, self.stimulus = chart, stimulus
        self.active, self.values = set(config.active), dict(zip(VARIABLES, config.values))
        self.memory, self.timers = dict(config.memory), dict(config.timers)
        self.choices, self.asked = choices, []
        self.outputs, self.fired, self.raised = [], [], []

    def outcome(self):
        config = Config(frozenset(self.active), tuple(self.values.values()),
                        frozenset(self.memory.items()), frozenset(self.timers.items()))
        return Outcome(config, tuple(self.outputs), tuple(self.fired))

    def choose(self, options):
        position = len(self.asked)
        self.asked.append(len(options))
        return options[self.choices[position] if position < len(self.choices) else 0]

    def evaluate(self, text, active, values):
        names = {state.name: {state} for state in self.chart.states} if "in(" in text else {}
        return eval(to_python(text), {"active": active, "n": self.stimulus.argument,
                                      "s": self.stimulus.sensor, **names, **values})

    def run(self, statements):
        for kind, first, *rest in statements:
            if kind == "either":
                self.run(self.choose([first, rest[0]]))
                continue
            arguments = tuple(self.evaluate(text, self.active, self.values) for text in rest)
            if kind == "set":
                self.values[first] = arguments[0]
            elif first == "e":
                self.raised.append("e")
            else:
                self.outputs.append((first, arguments))

    def left_by(self, transition, active):
        return {s for s in active if transition.target and domain(transition) in s.ancestors()}

    def enter(self, state, wanted):
        if state.parent:
            self.active.add(state)
            self.run(state.entry)
            self.timers.update({t: t.trigger for t in state.transitions
                                if isinstance(t.trigger, int)})
        self.enter_inside(state, wanted)

    def enter_inside(self, state, wanted):
        chosen = [child for child in state.children if wanted & set(child.walk())]
        for child in state.children if state.kind == "parallel" else chosen or state.children[:1]:
            self.enter(child, wanted)

    def fire(self, transitions):
        before = set(self.active)
        left = set().union(*(self.left_by(t, before) for t in transitions))
        for state in reversed([s for s in self.chart.states if s in left]):
            for history in state.histories:
                inside = state.walk()[1:] if history.kind == "deep" else state.children
                self.memory[history] = frozenset(before & set(inside))
            self.run(state.exit)
            self.active.remove(state)
            for transition in state.transitions:
                self.timers.pop(transition, None)
        for transition in transitions:
            self.fired.append(transition)
            self.run(transition.action)
        moving = [t for t in transitions if t.target]
        order = self.chart.root.walk()
        for transition in sorted(moving, key=lambda t: order.index(domain(t))):
            target = transition.target
            is_history = target.kind in ("shallow", "deep")
            wanted = self.memory.get(target, {target.parent}) if is_history else {target}
            self.enter_inside(domain(transition), set(wanted))

    def holds(self, transition, active, values):
        return not transition.guard or self.evaluate(transition.guard, active, values)

    def select(self, event):
        selected = []
        for leaf in [s for s in self.chart.states if s in self.active and not s.children]:
            found = next((t for state in [leaf] + leaf.ancestors() for t in state.transitions
                          if t.trigger == event and self.holds(t, self.active, self.values)), None)
            if not found or found in selected:
                continue
            rivals = [t for t in selected
                      if self.left_by(t, self.active) & self.left_by(found, self.active)]
            if all(rival.source in found.source.ancestors() for rival in rivals):
                selected = [t for t in selected if t not in rivals] + [found]
        return selected

    def run_to_completion(self, events, expired):
        if expired and self.holds(expired, self.active, self.values):
            self.fire([expired])
        self.raised[:0] = events
        while self.raised:
            self.fire(self.select(self.raised.pop(0)))

    def chain_reaction(self, events, expired):
        active, values, done = set(self.active), dict(self.values), []
        self.raised = list(events)

        def conflict(t, u):
            return (t.source is u.source or self.left_by(t, active) & self.left_by(u, active)
                    or u.source in self.left_by(t, active) or t.source in self.left_by(u, active))

        while enabled := [t for t in self.chart.transitions
                          if t.source in active and (t is expired or t.trigger in self.raised)
                          and not any(conflict(t, u) for u in done)
                          and self.holds(t, active, values)]:
            sets = [group for size in range(len(enabled)) for group in
                    itertools.combinations(enabled, size + 1)
                    if not any(conflict(t, u) for t, u in itertools.combinations(group, 2))
                    and all(any(conflict(t, u) for u in group) for t in enabled)]
            group = self.choose(sets)
            done += group
            self.fire(group)

    def respond(self):
        react = self.chain_reaction if self.chart.synchronous else self.run_to_completion
        if not self.active:
            self.enter(self.chart.root, set())
        elif not self.stimulus.wait:
            react(self.stimulus.inputs, None)
        for _ in range(self.stimulus.wait):
            self.timers = {timer: left - 1 for timer, left in self.timers.items()}
            while due := [timer for timer, left in self.timers.items() if left == 0]:
                first = min(due, key=lambda timer: timer.line)
                del self.timers[first]
                react((), first)


@functools.cache
def outcomes(chart, config, stimulus):
    results, open_choices = set(), [()]
    while open_choices:
        choices = open_choices.pop()
        step = Step(chart, config, stimulus, choices)
        step.respond()
        results.add(step.outcome())
        for at in range(len(choices), len(step.asked)):
            prefix = choices + (0,) * (at - len(choices))
            open_choices += [prefix + (other,) for other in range(1, step.asked[at])]
    return results


def start(chart):
    nothing = Config(frozenset(), (0,) * len(VARIABLES), frozenset(), frozenset())
    return outcomes(chart, nothing, Stimulus((), 0, 0, 0))


def stimuli(chart, config, ignored_too=False):
    inputs = [name for name in INPUTS if ignored_too or any(
        t.trigger == name for state in config.active for t in state.transitions)]
    sizes = range(1, len(inputs) + 1 if chart.synchronous else 2)
    for sensor in range(LIMIT):
        for group in (g for size in sizes for g in itertools.combinations(inputs, size)):
            for argument in range(LIMIT if "c" in group else 1):
                yield Stimulus(group, argument, sensor, 0)
        if config.timers:
            yield Stimulus((), 0, sensor, 1)


@functools.cache
def explore(chart):
    """Maps each reachable configuration to its stimuli and outcomes. None if there are too many."""
    graph, open_configs = {}, [outcome.config for outcome in start(chart)]
    while open_configs:
        if len(graph) > MOST_CONFIGURATIONS:
            return None
        config = open_configs.pop()
        if config not in graph:
            graph[config] = [(stimulus, outcome) for stimulus in stimuli(chart, config)
                             for outcome in outcomes(chart, config, stimulus)
                             if outcome.fired or stimulus.wait]
            open_configs += [outcome.config for _, outcome in graph[config]]
    return graph


def state_names(chart, config):
    return [s.name for s in chart.states if s in config.active and not s.children]
