"""Runs of a naive machine: all of them, as far as there is room, and random ones."""
import collections
import itertools

from naive import CUT_OFF, ERROR, UNSENT

MOST_POSSIBLE_CONFIGURATIONS = 24
MOST_COMPARED_STEPS = 400


def has_target(outcome):
    return outcome.config not in (ERROR, CUT_OFF, UNSENT)


def by_port(outputs):
    """Order matters only within a port."""
    return tuple(sorted(outputs, key=lambda output: output[0].rpartition(".")[0]))


def stimuli_at(machine, deadlines):
    """Waits of 1 ms reach every configuration, and those for a deadline reach far ones soon."""
    return machine.interface.every_stimulus(sorted({1, min(deadlines)}) if deadlines else ())


class Exploration:
    """Breadth first. `runs` leads to each configuration, and `steps` lists what can follow it."""

    def __init__(self, machine, most_steps):
        self.machine, self.steps = machine, {}
        self.runs = {outcome.config: () for outcome in machine.start() if has_target(outcome)}
        frontier = collections.deque(self.runs)
        while frontier and most_steps > 0:
            config = frontier.popleft()
            self.steps[config] = [(stimulus, outcome)
                                  for stimulus in stimuli_at(machine, machine.deadlines(config))
                                  for outcome in machine.outcomes(config, stimulus)
                                  if outcome.config != UNSENT]
            most_steps -= len(self.steps[config]) or 1
            for stimulus, outcome in self.steps[config]:
                if has_target(outcome) and outcome.config not in self.runs:
                    self.runs[outcome.config] = self.runs[config] + (stimulus,)
                    frontier.append(outcome.config)
        self.is_complete = not frontier and machine.interface.is_narrow

    def arcs(self, config):
        """The steps that are not ignored."""
        return [(stimulus, outcome) for stimulus, outcome in self.steps[config]
                if outcome.fired or stimulus.wait]

    def outcomes(self):
        """Each outcome, with a run that ends in it."""
        yield from (((), outcome) for outcome in self.machine.start())
        for config, steps in self.steps.items():
            yield from ((self.runs[config] + (stimulus,), outcome) for stimulus, outcome in steps)


def following(machine, before, stimulus):
    return list(dict.fromkeys(outcome for config in dict.fromkeys(each.config for each in before)
                              for outcome in machine.outcomes(config, stimulus)))


def outcomes_along(machine, run):
    """The outcomes of the start and of each step, whatever the implementation chooses."""
    return list(itertools.accumulate(
        run, lambda before, stimulus: following(machine, filter(has_target, before), stimulus),
        initial=machine.start()))


def is_playable(outcomes):
    return len(outcomes) <= MOST_POSSIBLE_CONFIGURATIONS and all(map(has_target, outcomes))


def random_run(machine, rng, tries):
    """Leaves out the stimuli that may be errors or pass a bound, since those are in no test."""
    run, outcomes = [], machine.start()
    for _ in range(tries if is_playable(outcomes) else 0):
        deadlines = machine.deadlines(rng.choice(outcomes).config)
        stimulus = machine.interface.random_stimulus(rng, deadlines)
        if is_playable(after := following(machine, outcomes, stimulus)):
            run.append(stimulus)
            outcomes = after
    return run


def sights(machine, outcomes, sees_states):
    """The outcomes, by what a tester sees of each."""
    groups = collections.defaultdict(list)
    for outcome in outcomes:
        states = sees_states and has_target(outcome) and machine.state_names(outcome.config)
        groups[by_port(outcome.outputs), frozenset(states or ())].append(outcome)
    return groups


class Told(Exception):
    """The run that is its argument tells two machines apart."""


def compare(machines, sees_states, run, outcomes):
    """Returns the pairs of outcomes that a tester cannot tell apart."""
    if not is_playable(outcomes[0]) or any(each.config == CUT_OFF for each in outcomes[1]):
        return []
    ours, theirs = (sights(*each, sees_states) for each in zip(machines, outcomes))
    if ours.keys() != theirs.keys() or not all(map(has_target, outcomes[1])):
        raise Told(run)
    return [(ours[sight], theirs[sight]) for sight in ours]


def difference(model, other, sees_states, random_runs):
    """A run that tells the other machine from the model, or None. Short runs are all tried."""
    machines = model, other

    def after(run, pair):
        return compare(machines, sees_states, run,
                       [following(*side, run[-1]) for side in zip(machines, pair)])

    try:
        starts = compare(machines, sees_states, (), [model.start(), other.start()])
        frontier, seen, steps = collections.deque(((), pair) for pair in starts), set(), 0
        while frontier and steps < MOST_COMPARED_STEPS:
            run, pair = frontier.popleft()
            key = tuple(frozenset(outcome.config for outcome in side) for side in pair)
            if key not in seen:
                seen.add(key)
                deadlines = [left for machine, side in zip(machines, key) for config in side
                             for left in machine.deadlines(config)]
                for stimulus in stimuli_at(model, deadlines):
                    steps += 1
                    frontier += [(run + (stimulus,), each)
                                 for each in after(run + (stimulus,), pair)]
        for run in random_runs:
            pairs = starts
            for length in range(len(run)):
                pairs = [each for pair in pairs[:2] for each in after(run[:length + 1], pair)]
    except Told as told:
        return told.args[0]
    return None
