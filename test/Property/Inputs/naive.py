"""A slow and plain interpreter of statecharts, after docs/semantics.md."""
import collections
import itertools

from evaluation import Cell, CutOff, Evaluator
from stimuli import Interface, Stimulus
from values import (NEVER_ISSUED, UNASSIGNED, Made, Reference, RunTimeError, all_values, fit,
                    require)

MOST_OUTCOMES = 64
MOST_WAITING_EVENTS = 30
MOST_ROUNDS = 100
MOST_DEADLINES = 40
LONGEST_DELAY = 2 ** 31 - 1
# `made` counts the opaque values, and `shown` has those that outputs have shown, in that order.
Config = collections.namedtuple("Config", "active values memory timers sent deferred made shown",
                                defaults=(0, ()))
# Inputs that come together, or one output, and all that a guard can read at that moment.
Happening = collections.namedtuple("Happening", "events active values sensors")
Send = collections.namedtuple("Send", "left event tag")
# A step without a target has ERROR, CUT_OFF or UNSENT for its configuration. If the model has
# properties, its history has each Happening, and the milliseconds that pass between them.
Outcome = collections.namedtuple("Outcome", "config outputs fired entered hidden history",
                                 defaults=((), (), (), (), ()))
ERROR, CUT_OFF, UNSENT = "run-time error", "cut off", "no tester sends this"


def is_history(state):
    return state.kind in ("shallow", "deep")


class Step(Evaluator):
    """One step under one sequence of choices. An event is a name and arguments."""

    def __init__(self, machine, config, stimulus, choices):
        super().__init__(machine.model)
        self.queue_bound, self.sensors = machine.queue_bound, dict(stimulus.sensors)
        self.variables = self.present = {
            name: Cell(value, cell.kind)
            for (name, cell), value in zip(self.model.variables.items(), config.values)}
        self.active, self.memory = set(config.active), dict(config.memory)
        self.timers, self.sent = dict(config.timers), list(config.sent)
        self.deferred = list(config.deferred)
        self.made, self.shown, self.history = config.made, list(config.shown), []
        self.choices, self.asked = choices, []
        self.outputs, self.fired, self.entered, self.hidden = [], [], [], []
        self.raised, self.occurred, self.situations = [], {}, set()
        self.scope = self.model.root

    def config(self):
        return Config(frozenset(self.active), tuple(cell.value for cell in self.present.values()),
                      frozenset(self.memory.items()), frozenset(self.timers.items()),
                      tuple(self.sent), tuple(self.deferred), self.made, tuple(self.shown))

    def choose(self, options):
        if len(options) > MOST_OUTCOMES:
            raise CutOff
        position = len(self.asked)
        self.asked.append(len(options))
        return options[self.choices[position] if position < len(self.choices) else 0]

    def run_in(self, state, node, arguments=()):
        self.scope = state
        return self.run_with({name: Cell(value) for name, value in arguments}, node)

    def do_either(self, blocks):
        self.run(self.choose(blocks))

    def any_value(self, kind):
        return self.choose(all_values(kind))

    def do_fresh(self):
        self.made += 1
        return Made(self.made)

    def show(self, value):
        if not isinstance(value, Made):
            return value
        if value.number > 0 and value not in self.shown:
            self.shown.append(value)
        return reference_to(value, self.shown)

    def receive(self, value):
        return [NEVER_ISSUED, *self.shown][value.number] if isinstance(value, Reference) else value

    def record(self, events):
        if self.model.properties:
            self.history.append(Happening(tuple(events), frozenset(self.active),
                                          self.config().values, tuple(self.sensors.items())))

    def is_assumed(self, events):
        return all(self.run_in(state, condition, zip(names, values))
                   for state in self.model.states if state in self.active
                   for patterns, condition in state.assumptions for event, names in patterns
                   for name, values in events if name == event)

    def do_is_active(self, path):
        return self.scope.find(path) in self.active

    def do_not_yet(self, event):
        return event not in self.occurred

    def do_current(self, expression):
        seen, self.variables = self.variables, self.present
        value = self.run(expression)
        self.variables = seen
        return value

    def do_observe(self, text):
        self.outputs.append((text, ()))

    def message(self, name, arguments, kinds):
        return name, tuple(fit(self.run(each), kind) for each, kind in zip(arguments, kinds))

    def do_emit(self, name, arguments):
        outputs, events = self.model.events["output"], self.model.events["event"]
        if name in outputs:
            _, values = self.message(name, arguments, outputs[name])
            self.outputs.append((name, tuple(map(self.show, values))))
            if self.model.properties:
                self.record([(name, tuple(self.any_value(kind) if value is None else value
                                          for value, kind in zip(values, outputs[name])))])
        else:
            self.raise_event(self.message(name, arguments, events[name]))

    def duration(self, delay):
        milliseconds = self.run(delay)
        require(0 <= milliseconds <= LONGEST_DELAY)
        return milliseconds

    def do_send(self, name, arguments, delay, tag):
        kinds = {**self.model.events["input"], **self.model.events["event"]}[name]
        event = self.message(name, arguments, kinds)
        self.enqueue(self.sent, Send(self.duration(delay) if delay else 0, event, tag))

    def do_cancel(self, tag):
        self.sent = [send for send in self.sent if send.tag != tag]

    def enqueue(self, queue, item):
        if len(queue) == self.queue_bound:
            raise CutOff
        queue.append(item)

    def raise_event(self, event):
        self.raised.append(event)

    def announce(self, kind, state):
        if any(event == (kind, state) for transition in self.model.transitions
               for patterns in transition.trigger for event, _ in patterns):
            self.raise_event(((kind, state), ()))

    def resumed(self, targets):
        """The targets, with each history replaced by what it stands for."""
        return [state for target in targets for state in (
            self.resumed(self.memory.get(target) or target.default or target.parent.default)
            if is_history(target) else [target])]

    def domain(self, transition):
        """The innermost state that the transition does not leave."""
        source, targets = transition.source, transition.targets
        if not source.parent or (transition.is_local and source.kind == "state"
                                 and all(source in target.ancestors for target in targets)):
            return source
        return next(state for state in source.ancestors if state.kind == "state"
                    and all(state in target.ancestors for target in targets))

    def left_by(self, transition, active):
        domain = transition.targets and self.domain(transition)
        return {state for state in active if domain in state.ancestors}

    def leave(self, state, before):
        for history in state.histories:
            self.memory[history] = tuple(
                inner for inner in state.walk() if inner in before and (
                    not inner.children if history.kind == "deep" else inner.parent is state))
        for block in state.blocks["exit"]:
            self.run_in(state, block)
        self.active.remove(state)
        for transition in state.transitions:
            self.timers.pop(transition, None)
        self.announce("exited", state)

    def start_timers(self, transitions):
        """The instant at which a window ends is chosen in secret, when it begins."""
        instants = {}
        for each in transitions:
            earliest, latest = self.duration(each.delay), self.duration(each.latest or each.delay)
            require(earliest <= latest)
            if (window := (each.delay, each.latest)) not in instants:
                instants[window] = self.choose(range(earliest, latest + 1))
            self.timers[each] = instants[window]

    def enter(self, state, targets):
        self.active.add(state)
        self.entered.append(state)
        for block in state.blocks["entry"]:
            self.run_in(state, block)
        self.start_timers([transition for transition in state.transitions if transition.delay])
        self.announce("entered", state)
        if state.kind == "final":
            self.finish(state.parent)
        self.enter_inside(state, targets)

    def enter_inside(self, state, targets):
        targets = [target for target in targets if state in target.ancestors]
        if not targets:
            self.run_in(state, state.default_action)
            targets = state.default
        for history in set(state.histories) & set(targets):
            if history not in self.memory:
                self.run_in(state, history.default_action if history.default
                            else state.default_action)
            targets = self.memory.get(history) or history.default or state.default
        for child in state.children:
            if state.kind == "parallel" or any(child in [t] + t.ancestors for t in targets):
                self.enter(child, targets)

    def is_done(self, state):
        if state.kind == "parallel":
            return all(map(self.is_done, state.children))
        return any(child.kind == "final" and child in self.active for child in state.children)

    def finish(self, state):
        self.announce("done", state)
        if state.parent and state.parent.kind == "parallel" and self.is_done(state.parent):
            self.finish(state.parent)

    def fire(self, chosen):
        """Takes a mapping from transitions to the arguments that their triggers name."""
        before = set(self.active)
        left = set().union(*(self.left_by(transition, before) for transition in chosen))
        for state in reversed(self.model.states):
            if state in left:
                self.leave(state, before)
        for transition, arguments in chosen.items():
            self.fired.append(transition)
            self.run_in(transition.source, transition.action, arguments)
        for state in self.model.states:
            for transition in chosen:
                if transition.targets and self.domain(transition) is state:
                    self.enter_inside(state, transition.targets)

    def has_ended(self):
        return self.is_done(self.model.root)

    def bindings(self, transition, events):
        """The named arguments of each alternative of the trigger that these events meet."""
        return [[pair for event, names in patterns for pair in zip(names, events[event])]
                for patterns in transition.trigger if all(event in events for event, _ in patterns)]

    def holds(self, transition, arguments, events):
        if transition.guard != "else":
            return not transition.guard or self.run_in(transition.source, transition.guard,
                                                       arguments)
        return not any(self.holds(rival, named, events) for rival in rivals(transition)
                       for named in (self.bindings(rival, events) if rival.trigger else [()]))

    def enabling(self, transition, events, is_due):
        """The arguments with which the transition is enabled, or None."""
        return next((arguments for arguments in ([()] if is_due
                                                 else self.bindings(transition, events))
                     if self.holds(transition, arguments, events)), None)

    def note_situation(self, task=None):
        situation = task, self.config(), tuple(self.raised), frozenset(self.occurred)
        require(situation not in self.situations)
        self.situations.add(situation)
        if len(self.raised) > MOST_WAITING_EVENTS or len(self.situations) > MOST_ROUNDS:
            raise CutOff

    def is_deferred(self, event):
        return any(event[0] in state.deferred for state in self.active)

    def handle(self, events=(), expired=None):
        """Reacts, and then offers the deferred events for as long as anything fires."""
        fired_before = len(self.fired)
        self.react(events, expired)
        waiting = 0
        while len(self.fired) > fired_before and waiting < len(self.deferred):
            if self.has_ended():
                break
            waiting = 0 if self.offer_again(waiting) else waiting + 1

    def offer_again(self, place):
        fired_before, count = len(self.fired), len(self.deferred)
        self.react([self.deferred.pop(place)], None)
        if len(self.fired) == fired_before and len(self.deferred) == count:
            self.deferred.insert(place, self.deferred.pop())
            return False
        self.note_situation("offer deferred events")
        return True

    def handle_due_send(self):
        due = next((send for send in self.sent if send.left == 0), None)
        if due and not self.has_ended():
            self.note_situation()
            self.sent.remove(due)
            self.handle([due.event])
            return True

    def handle_due_timer(self):
        due = next((t for t in self.model.transitions if self.timers.get(t) == 0), None)
        if due and not self.has_ended():
            self.note_situation()
            del self.timers[due]
            self.handle(expired=due)
            return True

    def handle_all_due(self):
        while self.handle_due_timer() or self.handle_due_send():
            pass

    def pass_time(self, left):
        for _ in range(MOST_DEADLINES):
            passed = min([left, *self.timers.values(), *(send.left for send in self.sent)])
            left -= passed
            self.history += [passed] * bool(self.model.properties)
            self.timers = {timer: rest - passed for timer, rest in self.timers.items()}
            self.sent = [send._replace(left=send.left - passed) for send in self.sent]
            self.situations.clear()
            self.handle_all_due()
            if not left or self.has_ended():
                self.history += [left] * bool(self.model.properties)
                return
        raise CutOff

    def respond(self, stimulus):
        if not self.active:
            self.enter(self.model.root, ())
            self.settle_start()
        elif stimulus.wait is not None:
            self.pass_time(stimulus.wait)
        elif any(isinstance(value, Reference) and value.number > len(self.shown)
                 for _, values in stimulus.inputs for value in values):
            return Outcome(UNSENT)
        else:
            inputs = [(name, tuple(map(self.receive, values))) for name, values in stimulus.inputs]
            if not self.is_assumed(inputs):
                return Outcome(UNSENT)
            self.record(inputs)
            if not self.has_ended():
                self.handle(inputs)
        self.handle_all_due()
        if self.has_ended():
            self.timers, self.sent, self.deferred = {}, [], []
        return Outcome(self.config(), *map(tuple, (self.outputs, self.fired, self.entered,
                                                   self.hidden, self.history)))


def reference_to(value, shown):
    """None if the value has not been shown."""
    if value == UNASSIGNED or value not in [NEVER_ISSUED, *shown]:
        return None
    return Reference([NEVER_ISSUED, *shown].index(value))


def rivals(transition):
    """The transitions whose guards an [else] negates, if their triggers are met."""
    return [other for other in transition.source.transitions if other.guard != "else"
            and bool(other.trigger) == bool(transition.trigger)
            and (other.delay, other.latest) == (transition.delay, transition.latest)]


def is_eventless(transition):
    return not transition.trigger and not transition.delay


class RunToCompletion(Step):
    def select(self, events, is_due):
        enabled, selected = {}, {}
        for leaf in self.model.states:
            if leaf in self.active and not leaf.children:
                self.offer(leaf, events, is_due, enabled)
        for found, arguments in enabled.items():
            left = self.left_by(found, self.active)
            conflicting = [t for t in selected if self.left_by(t, self.active) & left]
            if all(other.source in found.source.ancestors for other in conflicting):
                selected = {t: named for t, named in selected.items() if t not in conflicting}
                selected[found] = arguments
        self.note_hidden(selected, events, is_due)
        return selected

    def offer(self, leaf, events, is_due, enabled):
        for state in [leaf] + leaf.ancestors:
            for transition in state.transitions:
                if (arguments := self.enabling(transition, events, is_due(transition))) is not None:
                    enabled[transition] = arguments
                    return
            if any(event in state.deferred for event in events):
                return

    def note_hidden(self, selected, events, is_due):
        for transition in self.model.transitions if selected else ():
            # What only a deferral keeps back is hidden by no transition.
            if transition.source in self.active and transition not in selected and any(
                    transition.source in [other.source, *other.source.ancestors]
                    or self.left_by(other, self.active) & self.left_by(transition, self.active)
                    for other in selected):
                try:
                    if self.enabling(transition, events, is_due(transition)) is not None:
                        self.hidden.append(transition)
                except RunTimeError:
                    pass  # The step itself does not evaluate this guard.

    def take(self, event):
        self.occurred.update([event])
        if selected := self.select(dict([event]), lambda _: False):
            self.fire(selected)
        elif self.is_deferred(event):
            self.enqueue(self.deferred, event)

    def settle(self):
        while not self.has_ended():
            if selected := self.select({}, is_eventless):
                self.note_situation()
                self.fire(selected)
            elif self.raised:
                self.note_situation()
                self.take(self.raised.pop(0))
            else:
                break

    settle_start = settle

    def react(self, events, expired):
        self.occurred = {}
        if expired:
            self.fire(self.select({}, lambda transition: transition is expired))
        for event in events:
            self.take(event)
        self.settle()


class Synchronous(Step):
    def raise_event(self, event):
        if event[0][0] == "done":
            self.raised.append(event)
        else:
            self.occurred.update([event])

    def conflict(self, first, second, active):
        return (first.source is second.source or second.source in self.left_by(first, active)
                or first.source in self.left_by(second, active)
                or self.left_by(first, active) & self.left_by(second, active))

    def maximal_sets(self, enabled, active):
        return [group for size in range(len(enabled))
                for group in itertools.combinations(enabled, size + 1)
                if not any(self.conflict(*pair, active)
                           for pair in itertools.combinations(group, 2))
                and all(any(self.conflict(t, u, active) for u in group) for t in enabled)]

    def enabled_as_of(self, active, variables, candidates, is_due):
        now, self.active, self.variables = self.active, active, variables
        enabled = {t: arguments for t in candidates
                   if (arguments := self.enabling(t, self.occurred, is_due(t))) is not None}
        self.active, self.variables = now, self.present
        return enabled

    def chain_reaction(self, is_due):
        active = set(self.active)
        variables = {name: Cell(cell.value) for name, cell in self.present.items()}
        candidates = [t for t in self.model.transitions if t.source in active]
        while enabled := self.enabled_as_of(active, variables, candidates, is_due):
            group = self.choose(self.maximal_sets(enabled, active))
            candidates = [t for t in candidates
                          if not any(self.conflict(t, fired, active) for fired in group)]
            self.fire({transition: enabled[transition] for transition in group})

    def settle_start(self):
        while self.raised and not self.has_ended():
            self.note_situation()
            self.occurred, self.raised = dict(self.raised), []
            self.chain_reaction(lambda _: False)

    def react(self, events, expired):
        self.occurred, fired_before = dict(events), len(self.fired)
        self.chain_reaction(lambda t: t is expired or is_eventless(t))
        used = {event for t in self.fired[fired_before:] for patterns in t.trigger
                for event, _ in patterns}
        for event in events:
            if event[0] not in used and self.is_deferred(event):
                self.enqueue(self.deferred, event)
        self.settle_start()


class ChartMachine:
    def __init__(self, chart, queue_bound=None):
        self.model, self.queue_bound, self.known = chart, queue_bound, {}
        self.interface = Interface(chart.events["input"], chart.sensors, chart.is_synchronous,
                                   chart.numbers)
        self.outputs = chart.events["output"]

    def start(self):
        values = tuple(cell.value for cell in self.model.variables.values())
        return self.outcomes(Config(frozenset(), values, (), (), (), ()), self.first_stimulus())

    def first_stimulus(self):
        return Stimulus(sensors=tuple(self.interface.initial_sensors.items()))

    def outcomes(self, config, stimulus):
        if (config, stimulus) not in self.known:
            self.known[config, stimulus] = self.try_every_choice(config, stimulus)
        return self.known[config, stimulus]

    def try_every_choice(self, config, stimulus):
        semantics = Synchronous if self.model.is_synchronous else RunToCompletion
        results, open_choices = [], [()]
        while open_choices:
            if len(results) == MOST_OUTCOMES:
                return [Outcome(CUT_OFF)]
            choices = open_choices.pop()
            step = semantics(self, config, stimulus, choices)
            try:
                results.append(step.respond(stimulus))
            except (RunTimeError, CutOff) as failure:
                results.append(Outcome(CUT_OFF if isinstance(failure, CutOff) else ERROR))
            for at in range(len(choices), len(step.asked)):
                prefix = choices + (0,) * (at - len(choices))
                open_choices += [prefix + (other,) for other in range(1, step.asked[at])]
        return list(dict.fromkeys(results))

    def deadlines(self, config):
        return sorted([left for _, left in config.timers] + [send.left for send in config.sent])

    def state_names(self, config):
        return [self.short_name(state) for state in self.model.states
                if state in config.active and not state.children]

    def short_name(self, state):
        """The shortest end of its path that no other state shares."""
        def path(each, length):
            return ".".join(reversed([part.name for part in [each, *each.ancestors][:length]]))
        return next(path(state, n) for n in itertools.count(1) if not any(
            path(other, n) == path(state, n) for other in self.model.states if other is not state))

    def variables(self, config):
        """As a test states them."""
        return {(name, reference_to(value, config.shown) if isinstance(value, Made) else value)
                for name, value in zip(self.model.variables, config.values)}

    def constant(self, expression):
        return Evaluator(self.model).run(expression)

    def holds_at(self, happening, guard, arguments):
        step = Step(self, Config(happening.active, happening.values, (), (), (), ()),
                    Stimulus(sensors=happening.sensors), ())
        return step.run_in(self.model.root, guard, arguments)

    def visible(self, config):
        return config.active, config.values

    def is_proper_end(self, config):
        return all(state.kind == "final" for state in config.active if not state.children)

    def satisfies(self, config, condition):
        """True, False, or ERROR."""
        try:
            return Step(self, config, Stimulus(), ()).run(condition)
        except RunTimeError:
            return ERROR
