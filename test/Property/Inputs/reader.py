"""Reads a statechart or an LTS, so that mutants and the results of passes can be executed too."""
import collections

from evaluation import Evaluator
from syntax import Parser, number, typed_alike
from values import BOOL, INT

NOTHING = ("block", ())
Arc = collections.namedtuple("Arc", "source stimulus outputs target line")
Occurrence = collections.namedtuple("Occurrence", "patterns guard", defaults=((), None))
Claim = collections.namedtuple("Claim", "name trigger kind subject release bound")


class State:
    def __init__(self, name, kind, parent):
        self.name, self.kind, self.parent = name, kind, parent
        self.ancestors = [parent] + parent.ancestors if parent else []
        self.children, self.histories, self.transitions = [], [], []
        self.blocks = {"entry": [], "exit": []}
        self.deferred, self.assumptions = [], []
        self.default, self.default_action = (), NOTHING

    def walk(self):
        return [self] + [each for child in self.children for each in child.walk()]

    def find(self, path):
        """The state that a path means, if it is written in this one."""
        first, *rest = path.lstrip(".").split(".")
        root = ([self] + self.ancestors)[-1]
        scopes = [root] if path[0] == "." else [self] + self.ancestors + root.walk()
        found = next(child for scope in scopes for child in scope.children + scope.histories
                     if child.name == first)
        return found.find(".".join(rest)) if rest else found


class Transition:
    """A trigger is a tuple of alternatives, each a tuple of (event, names of its arguments)."""

    def __init__(self, source, line):
        self.source, self.line = source, line
        self.is_local, self.trigger, self.targets = False, (), ()
        self.delay = self.latest = self.guard = None


class Statechart:
    def __init__(self):
        self.is_synchronous = False
        self.root = State("", "state", None)
        self.types = {"bool": ("enum", BOOL), "int": ("enum", INT)}
        self.constants, self.routines, self.variables, self.sensors = {}, {}, {}, {}
        self.events = {"input": {}, "output": {}, "event": {}}
        self.invariants, self.properties = [], []


class Lts:
    def __init__(self):
        self.initial, self.finals, self.arcs = None, set(), []
        self.inputs, self.conditions, self.is_use_case = [], [], False


class ModelParser(Parser):
    def skip_statement(self):
        while self.take() != ";":
            pass

    def skip_annotations(self):
        while self.accept("@"):
            self.name()
            self.parenthesised(self.take)


class LtsParser(ModelParser):
    def read(self):
        self.model = Lts()
        while self.take() != "{":
            pass
        self.until("}", self.member)
        return self.model

    def member(self):
        lts, line = self.model, self.line()
        if self.accept("initial"):
            lts.initial = self.name()
        elif self.accept("final"):
            lts.finals.update(self.separated(self.name))
        elif self.accept("input"):
            lts.inputs += self.separated(self.path)
        elif self.accept("state", "output", "purpose", "reject"):
            self.skip_statement()
        else:
            self.label()
            source, target = self.ended(self.name(), "->"), self.name()
            stimulus, outputs = self.arc_label() if self.accept(":") else (None, ())
            self.skip_annotations()
            lts.arcs.append(Arc(source, stimulus, outputs, target, line))

    def arc_label(self):
        self.model.is_use_case |= self.peek() in ("step", "expect", "condition")
        if self.peek() in ("!", "expect"):
            return None, self.separated(self.output)
        names = self.model.conditions if self.accept("condition") else self.model.inputs
        self.accept("?", "step")
        names.append(self.path())
        return names[-1], self.separated(self.output) if self.accept("/") else ()

    def output(self):
        self.accept("!", "expect")
        return self.path()


class ChartParser(ModelParser):
    def read(self):
        chart = self.model = Statechart()
        while self.peek():
            if self.accept("statechart"):
                self.name()
                self.body(chart.root)
            else:
                self.member(chart.root)
        chart.states = chart.root.walk()
        chart.transitions = sorted((t for state in chart.states for t in state.transitions),
                                   key=lambda transition: transition.position)
        chart.numbers = [number(token) for token, _ in self.tokens
                         if token.isdigit() or token.startswith("0x")]
        self.resolve_states()
        self.resolve_types()
        return chart

    def resolve_states(self):
        def event(pattern, source):
            name, parts = pattern
            if name in ("done", "entered", "exited"):
                return (name, source.find(parts[0]) if parts else source), ()
            return pattern

        for state in self.model.states:
            for owner in [state] + state.histories:
                owner.default = [state.find(path) for path in owner.default]
            state.default = state.default or state.children[:1]
            for transition in state.transitions:
                transition.targets = [state.find(path) for path in transition.targets]
                transition.trigger = tuple(tuple(event(pattern, state) for pattern in patterns)
                                           for patterns in transition.trigger)

    def resolve_types(self):
        chart = self.model
        chart.enumerations = {name: names for names in self.enumerations for name in names}
        texts = [text for text in self.texts if text not in self.opaque_guards]
        chart.types["string"] = ("enum", tuple(dict.fromkeys([""] + texts)))
        evaluator = Evaluator(chart)
        chart.variables = {name: evaluator.new_cell(*declared)
                           for name, declared in chart.variables.items()}
        chart.sensors = {name: evaluator.type(kind) for name, (kind, _) in chart.sensors.items()}
        chart.sensors.update(dict.fromkeys(self.opaque_guards, BOOL))
        for events in chart.events.values():
            for name, parameters in events.items():
                events[name] = [evaluator.type(kind) for _, kind, _ in parameters]

    def body(self, state):
        if self.accept("{"):
            self.until("}", lambda: self.member(state))

    def member(self, state):
        chart = self.model
        if self.peek(1) == ":":
            self.transition(state)
        elif self.accept("semantics"):
            chart.is_synchronous = self.name() == "synchronous"
        elif self.accept("invariant"):
            chart.invariants.append((self.label(), self.expression()))
        elif self.accept("assume"):
            patterns = self.ended(self.separated(self.pattern), ":")
            state.assumptions.append(Occurrence(patterns, self.expression()))
        elif self.accept("property"):
            chart.properties.append(self.claim())
        elif self.accept("purpose", "reject"):
            self.skip_statement()
        elif kind := self.accept("entry", "exit"):
            state.blocks[kind].append(self.block())
        elif self.accept("defer"):
            state.deferred += self.separated(self.path)
        elif not self.declaration() and not self.substate(state):
            self.transition(state)

    def occurrence(self):
        patterns = self.separated(self.pattern, "or")
        guard = self.accept("[") and self.ended(self.condition(self.expression()), "]")
        return Occurrence(patterns, guard)

    def claim(self):
        name = self.name()
        self.skip_annotations()
        self.expect(":")
        self.expect("after")
        trigger, kind, subject = self.occurrence(), self.take(), self.occurrence()
        release = self.occurrence() if self.accept("until") else Occurrence()
        bound = self.delay() if self.accept("within", "for") else None
        self.skip_annotations()
        return Claim(name, trigger, kind, subject, release, bound)

    def parameters(self):
        return typed_alike(self.parenthesised(self.binding))

    def declaration(self):
        chart = self.model
        tables = {"const": chart.constants, "var": chart.variables, "sensor": chart.sensors}
        if kind := self.accept(*tables):
            for name, *declared in typed_alike(self.separated(self.binding)):
                tables[kind][name] = declared
        elif kind := self.accept(*chart.events):
            chart.events[kind].update(self.separated(lambda: (self.path(), self.parameters())))
        elif kind := self.accept("type"):
            name = self.ended(self.name(), "=")
            chart.types[name] = self.type()
        elif kind := self.accept("opaque"):
            self.expect("type")
            chart.types.update((name, (kind, name)) for name in self.separated(self.name))
        elif kind := self.accept("enum", "record"):
            name = self.name()
            chart.types[name] = self.members_of(kind)
        elif kind := self.accept("strings"):
            self.separated(self.primary)
        elif kind := self.accept("function", "procedure"):
            name, parameters = self.name(), self.parameters()
            result = self.type() if self.accept(":") else None
            body = ("return", self.expression()) if self.accept("=") else self.block()
            chart.routines[name] = parameters, result, body
        else:
            return False
        self.accept(";")
        return True

    def action(self):
        return NOTHING if self.accept(";") else self.block()

    def substate(self, parent):
        is_initial = self.accept("initial")
        kind = self.accept("state", "region", "parallel", "final", "history", "shallow", "deep")
        if not kind:
            if is_initial:
                self.accept("->")
                parent.default, parent.default_action = self.separated(self.path), self.action()
            return is_initial
        self.accept("state", "history")
        kind = {"region": "state", "history": "shallow"}.get(kind, kind)
        state = State(self.name(), kind, parent)
        if is_initial:
            parent.default = [state.name]
        if kind in ("shallow", "deep"):
            parent.histories.append(state)
            if self.accept("->"):
                state.default, state.default_action = self.separated(self.path), self.action()
        else:
            parent.children.append(state)
            self.body(state)
        return True

    def transition(self, source):
        transition = Transition(source, self.line())
        transition.position = self.position
        source.transitions.append(transition)
        self.label()
        transition.is_local = bool(self.accept("local"))
        if self.accept("on"):
            transition.trigger = self.separated(lambda: self.separated(self.pattern, "and"), "or")
        elif self.accept("after"):
            transition.delay = self.delay()
            transition.latest = self.delay() if self.accept("..") else None
        self.accept("always")
        if self.accept("["):
            guard = self.accept("else") or self.condition(self.expression())
            transition.guard = self.ended(guard, "]")
        if self.accept("->"):
            transition.targets = self.separated(self.path)
        self.skip_annotations()
        transition.action = self.action()

    def pattern(self):
        return self.path(), self.parenthesised(self.path)


def read(text):
    is_lts = Parser(text).peek() == "lts"
    return (LtsParser if is_lts else ChartParser)(text).read()
