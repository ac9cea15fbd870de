"""The meaning of `property`, after docs/properties.md. Every pending trigger is followed."""
import collections

from naive import Happening
from search import has_target, stimuli_at
from values import RunTimeError

MOST_PENDING = 12
# The arguments that a trigger names, its event, and its age if the property has a bound.
Pending = collections.namedtuple("Pending", "arguments event age")
# `lasting` are those that were pending before the step, and have been throughout.
Progress = collections.namedtuple("Progress", "pending lasting facts")


class Watcher:
    def __init__(self, machine, claim):
        self.machine, self.claim = machine, claim
        self.bound = claim.bound and machine.constant(claim.bound)
        self.is_liveness = claim.kind == "expect" and self.bound is None

    def matches(self, occurrence, happening, known=()):
        """Each event that does, with the arguments that it names."""
        for event, names in occurrence.patterns:
            for name, values in happening.events:
                named = tuple(pair for pair in zip(names, values) if pair[0] != "_")
                if name == event and (not occurrence.guard or self.machine.holds_at(
                        happening, occurrence.guard, known + named)):
                    yield event, named

    def after_time(self, each, milliseconds, facts):
        if self.bound is None:
            return each
        age = each.age + milliseconds
        if self.claim.kind == "never" and age >= self.bound:
            return facts.add(("settled", self.claim.name, each.event))
        if age > self.bound:
            facts.add(("violated", self.claim.name))
        return each._replace(age=min(age, self.bound + 1))

    def after_events(self, each, happening, facts):
        claim = self.claim
        ending = claim.subject if claim.kind == "expect" else claim.release
        if list(self.matches(ending, happening, each.arguments)):
            return facts.add(("settled", claim.name, each.event))
        if claim.kind == "never" and list(self.matches(claim.subject, happening, each.arguments)):
            facts.add(("violated", claim.name))
        return each

    def advance(self, pending, outcome):
        claim, facts = self.claim, set()
        # Each with whether it was pending before the step.
        open_ones = {(each, True) for each in pending}
        try:
            for item in outcome.history:
                change = self.after_events if isinstance(item, Happening) else self.after_time
                open_ones = {(new, was) for each, was in open_ones
                             if (new := change(each, item, facts))}
                for event, named in self.matches(claim.trigger, item) if (
                        isinstance(item, Happening)) else ():
                    facts.add(("triggered", claim.name))
                    if claim.kind == "never" and self.bound is None and not claim.release.patterns:
                        facts.add(("settled", claim.name, event))
                    if new := self.after_time(Pending(named, event, 0), 0, facts):
                        open_ones.add((new, False))
        except RunTimeError:
            facts.add(("violated", claim.name))
        return Progress(frozenset(each for each, _ in open_ones),
                        {each for each, was in open_ones if was}, facts)

    def steps(self, situation, stimulus):
        """A situation is a configuration and what is pending, or None before the start."""
        config, pending = situation or (None, frozenset())
        for outcome in self.machine.outcomes(config, stimulus) if config else self.machine.start():
            if has_target(outcome):
                progress = self.advance(pending, outcome)
                yield (outcome.config, progress.pending), progress

    def along(self, run):
        """The situations that a run may end in, and for each step all that it may show."""
        situations, shown = {None}, []
        for stimulus in [None, *run]:
            steps = [step for each in situations for step in self.steps(each, stimulus)]
            situations = {target for target, _ in steps}
            shown.append(set().union(*(progress.facts for _, progress in steps)))
        return situations, shown

    def repeats_for_ever(self, stem, loop, rounds=4):
        """Whether one trigger can stay pending through some rounds, in which time passes."""
        alive = {(situation, each) for situation in self.along(stem)[0] for each in situation[1]}
        for stimulus in loop * rounds:
            alive = {(target, each) for situation, each in alive
                     for target, progress in self.steps(situation, stimulus)
                     if each in progress.lasting}
        return bool(alive) and any(stimulus.wait for stimulus in loop)

    def stimuli(self, situation):
        config, pending = situation
        ends = [self.bound + 1 - each.age for each in pending if self.bound is not None]
        deadlines = self.machine.deadlines(config) + [end for end in ends if end > 0]
        return stimuli_at(self.machine, deadlines or [1] * bool(pending))

    def explore(self, most_steps):
        """A run for each fact that a breadth-first search comes upon."""
        runs, seen, frontier = {None: ()}, {}, collections.deque([None])
        arcs = collections.defaultdict(set)
        while frontier and most_steps > 0:
            situation = frontier.popleft()
            for stimulus in self.stimuli(situation) if situation else [None]:
                run = runs[situation] + (stimulus,) * bool(situation)
                for target, progress in self.steps(situation, stimulus):
                    most_steps -= 1
                    seen.update((fact, run) for fact in progress.facts if fact not in seen)
                    for each in progress.lasting if self.is_liveness else ():
                        arcs[situation, each].add(((target, each), bool(stimulus.wait)))
                    if target not in runs and len(target[1]) <= MOST_PENDING:
                        runs[target] = run
                        frontier.append(target)
        if node := node_on_timed_cycle(arcs):
            seen.setdefault(("violated", self.claim.name), runs[node[0]])
        return seen


def node_on_timed_cycle(arcs):
    """`arcs` has for each node its targets, and whether time passes on the way."""
    def reaches(start, goal):
        found, frontier = {start}, [start]
        while frontier and goal not in found:
            new = {target for target, _ in arcs.get(frontier.pop(), ())} - found
            found |= new
            frontier += new
        return goal in found

    return next((node for node, targets in arcs.items() for target, is_wait in targets
                 if is_wait and reaches(target, node)), None)
