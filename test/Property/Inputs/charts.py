"""Random statecharts, as text. Each has few features, so that it is small enough to decide.

Further holes: $i is an input, $e an input or event, $d a delay, $S any state and $t a trigger.
$T is a whole transition, in which $G is a target or none, and $H the source.
"""
import itertools

from fragments import DATA, PLAIN, Templates, feature, with_needs

IMPORTED_FILE, IMPORTED = "shared.amb", "const Far = 2; function halved(m: int): int = m / 2;"
CHART_PLAIN = {
    **PLAIN, "i": ["a", "b"], "e": ["$i"], "t": ["on $i"], "d": ["2ms", "3ms", "4ms", "6ms"],
    "s": PLAIN["s"] + ["emit p;", "emit q($v);"], "g": ["", "", "[$c]"],
    "A": [";", "{ $s }", "{ $s }", "{ $s $s }"], "T": ["$t $g $G $A"]}
BEHAVIOUR = {
    "synchronous": feature("semantics synchronous;"),
    "hierarchy": feature(c=["in($S)"]),
    "parallel": feature(c=["in($S)", "!in($S)"]),
    "history": feature(needs=["hierarchy"]),
    "defaults": feature(needs=["hierarchy"]),
    "several targets": feature(needs=["parallel"]),
    "local transition": feature(needs=["hierarchy"]),
    "top-level transition": feature(),
    "entry and exit": feature(),
    "final": feature(),
    "done": feature(needs=["final", "hierarchy"]),
    "state events": feature(needs=["parallel"], t=["on entered($S)", "on exited($S)"]),
    "argument": feature("input c(n: 0..2);", T=["on c(n) $g $G $A", "on c(_) $g $G $A"]),
    "rich argument": feature(
        "enum Gear { Low, High } input d(gear: Gear, pair: record { on: bool, at: 0..1 });",
        T=["on d(gear, pair) [gear == High && pair.at $r x] $G $A",
           "on d(_, pair) [pair.on] $G { x = pair.at; }"]),
    "wide argument": feature("input w(n: 0..99999);", T=[
        "on w(n) [n > 70000 && n % 3 == x] $G { x = n % 3; }",
        "on w(n) [n == 4711 + x] $G { emit p; }",
        "on w(n) [n / 40000 $r $k] $G { emit q(n / 40000); }"]),
    "wide sensor": feature("sensor heat: -500..500000;", v=["(heat > 99 ? 1 : 0)"],
                           c=["heat $r 300", "heat * 2 + x == 601", "heat < 0"]),
    "import": feature(f'import "{IMPORTED_FILE}";', v=["Far", "halved($v)"]),
    "quoted names": feature('var `top speed`: 0..1; output "red light";', v=["`top speed`"],
                            s=["`top speed` = x % 2;", 'emit "red light";']),
    "ports": feature("input net.up; output net.down;", i=["net.up"], s=["emit net.down;"]),
    "sensor": feature("sensor s: 0..2;", v=["s"], c=["s $r $k"]),
    "opaque guard": feature(g=['["door shut"]', '[!"door shut" && $c]']),
    "observation": feature(s=['"lamp lit";', "emit q(any);"]),
    "event": feature("event e;", e=["e"], t=["on e"], s=["emit e;"]),
    "event argument": feature("event f(n: 0..2);", T=["on f(n) $g $G $A"], s=["emit f($v);"]),
    "alike outcomes": feature("event g;", ["event"], s=["either { emit e; } or { emit g; }"],
                              T=["on e { emit p; }\non g { emit p; }"]),
    "hidden choice": feature(s=["either { x = 1; } or { x = 2; }"],
                             T=["on a [x == 1];\non b [x == 2] $G $A"]),
    "eventless": feature(T=["[$c] -> $S $A", "always [$c] -> $S $A"]),
    "sensor alone": feature(needs=["sensor"],
                            T=["[s $r $k] -> $S $A", "[s > 0] -> $S $A\non a or b -> $S $A"]),
    "else": feature(T=["$E [$c] $G $A\n$E [else] $G $A",
                       "$E [$c] $G $A\n$E [else] $G $A\n$E [$c] $G $A"]),
    "or": feature(t=["on a or b", "on $e or $e"]),
    "and": feature(needs=["synchronous"], t=["on a and b", "on $e and $e"]),
    "not_yet": feature(needs=["synchronous"], c=["not_yet($e)"],
                       T=["on a [not_yet(b)] $G $A", "on a [not_yet(b)] $A\non a [else] $G $A"]),
    "not_yet in a function": feature("function isAlone(): bool = not_yet(b);", ["synchronous"],
                                     c=["isAlone()"], s=["if (not_yet($e)) { $s } else { $s }"]),
    "current": feature("function changed(): bool = current(x) != x;",
                       ["synchronous", "parallel", "event"], c=["current(x) $r $k", "changed()"],
                       T=["on $i { x = (x + 1) % 3; emit e; }", "on e [changed()] $G $A"]),
    "defer": feature(),
    "timer": feature(t=["after $d"]),
    "overlapping timers": feature(needs=["timer", "parallel"], d=["5ms", "9ms", "12ms"]),
    "long timers": feature(needs=["timer"], d=["1s", "333ms", "1.5s", "2min"]),
    "odd delays": feature(needs=["timer"], d=["0ms", "1ms", "7ms"]),
    "variable delay": feature(needs=["timer"], d=["(x * 2ms + 1ms)", "(x * 3ms)"]),
    "named delay": feature("const Limit = 4ms;", ["timer"], d=["Limit"],
                           T=["after Limit [$c] $A\nafter 4ms [else] $G $A"]),
    "restart": feature(T=["on $i -> $H;\nafter $d $G { emit p; }"]),
    "send": feature(needs=["event"], s=["send $e after $d;", "send e;", "send $e after $d as t;",
                                        "cancel t; send e after $d as t;"]),
    "send with argument": feature(needs=["event argument"], s=["send f($v) after $d;"]),
    "watchdog": feature("event bark;",
                        T=["entry { cancel dog; send bark after 6ms as dog; }\n"
                           "on $i { cancel dog; send bark after 6ms as dog; }\n"
                           "on bark $G { emit p; }"]),
    "annotations": feature("purpose Ends = * a; reject purpose Avoids = * b *;"),
}
FEATURES = {**DATA, **BEHAVIOUR}
# These depend on stimuli that a search is tempted to leave out, so they are drawn more often.
STIMULUS_FEATURES = ["sensor alone", "not_yet", "not_yet in a function", "restart", "watchdog",
                     "overlapping timers", "wide argument"]
ANNOTATIONS = ['@requirement("R-1")', '@requirement("R-2", "R-3")', "@cost(3)", "@probability(0.2)"]
# What holds of a configuration alone, for invariants and --reach.
PREDICATES = ["!in($S)", "!in($S) || x $r $k", "x != $k", "!(in($S) && in($S))"]


class Outline:
    """A state before it has code."""

    def __init__(self, name, keyword, parent):
        self.name, self.keyword, self.parent = name, keyword, parent
        self.children, self.history = [], None

    def descendants(self):
        return [each for child in self.children for each in [child] + child.descendants()]


class RandomChart:
    table = FEATURES

    def __init__(self, rng, features, transitions=(1, 2), invariants=0):
        self.rng, self.features = rng, with_needs(features, self.table)
        self.transitions_per_state, self.numbers = transitions, itertools.count()
        self.templates = Templates(rng, CHART_PLAIN, [self.table[name] for name in self.features])
        semantics = "synchronous" if "synchronous" in self.features else "run-to-completion"
        self.kind = f"{semantics} statecharts"
        self.root = Outline("", "state", None)
        self.add_top_states()
        self.states = self.root.descendants()
        self.templates.plain = {**CHART_PLAIN, "S": [state.name for state in self.states]}
        declarations = [self.table[name].declarations for name in self.features]
        self.text = "\n".join(filter(None, [
            "statechart Random {", "input a, b; output p, q(n: 0..2);", "var x: 0..2;",
            *declarations, *self.body(self.root),
            *(f"invariant I{n}: {self.predicate()};" for n in range(invariants)), "}"])) + "\n"

    def uses(self, name, chance=0.5):
        return name in self.features and self.rng.random() < chance

    def predicate(self):
        return self.templates.fill(self.rng.choice(PREDICATES))

    def add(self, parent, keyword="state", children=0):
        state = Outline(f"S{next(self.numbers)}", keyword, parent)
        parent.children.append(state)
        for _ in range(children):
            self.add(state)
        if children and self.uses("final", 0.7):
            self.add(state, "final")
        if children and self.uses("history", 0.8):
            state.history = f"H{state.name[1:]}"
        return state

    def add_top_states(self):
        rng = self.rng
        if "parallel" in self.features:
            both = self.add(self.root, "parallel")
            for _ in range(2):
                self.add(both, "region", rng.choice([0, 2, 2]))
        if "hierarchy" in self.features:
            outer = self.add(self.root, children=rng.randint(1, 2))
            if len(outer.children) == 1 or rng.random() < 0.3:
                self.add(outer, children=2)
        for _ in range(rng.randint(0, 1) if self.root.children else rng.randint(2, 3)):
            self.add(self.root)
        if self.uses("final", 0.4):
            self.add(self.root, "final")

    def targets(self, source):
        rng = self.rng
        if self.uses("several targets", 0.3):
            regions = self.root.children[0].children
            return ", ".join(rng.choice(region.children or [region]).name for region in regions)
        histories = [state.history for state in self.states if state.history]
        if histories and rng.random() < 0.3:
            return rng.choice(histories)
        has_siblings = source.parent and source.parent.keyword != "parallel"
        target = rng.choice(source.parent.children if has_siblings and rng.random() < 0.7
                            else self.states)
        return f"{target.parent.name}.{target.name}" if rng.random() < 0.1 else target.name

    def transitions(self, source):
        """Each on a line of its own, by which Ambit's messages name it."""
        rng, fill = self.rng, self.templates.fill
        idioms = self.templates.special["T"]
        template = rng.choice(idioms if idioms and rng.random() < 0.5 else CHART_PLAIN["T"])
        if source.children and source.parent and self.uses("done"):
            template = rng.choice(["on done", "on done($H)"]) + " $g $G $A"
        elif source.children and self.uses("local transition"):
            template = f"local $t $g -> {rng.choice(source.descendants()).name} $A"
        shared_trigger = fill(rng.choice(["$t", "$t", "on $i"]))
        for line in template.replace("$E", shared_trigger).split("\n"):
            arrow = f"-> {self.targets(source)}" if rng.random() < 0.75 else ""
            if not line.startswith("entry") and self.uses("annotations"):
                line, arrow = f"t{next(self.numbers)}: {line}", f"{arrow} {rng.choice(ANNOTATIONS)}"
            line = line.replace("$G", arrow).replace("$H", source.name or self.states[0].name)
            argument = {"v": ["n"], "c": ["n $r $k", "n $r x"]} if "(n)" in line else {}
            yield " ".join(fill(line, **argument).split())

    def body(self, state):
        rng, fill = self.rng, self.templates.fill
        has_default = state.keyword != "parallel" and state.children and self.uses("defaults")
        if has_default:
            yield fill(f"initial -> {rng.choice(state.descendants()).name} $A")
        if state.history:
            default = f"-> {rng.choice(state.children).name} $A" if rng.random() < 0.4 else ";"
            yield fill(f"{rng.choice(['', 'deep '])}history {state.history} {default}")
        for block in ("entry", "exit") if state.parent else ("entry",):
            if self.uses("entry and exit", 0.35):
                yield fill(block + " { $s }")
        if self.uses("defer", 0.4):
            yield fill("defer $e;")
        if not state.parent:
            count = 2 * self.uses("top-level transition", 1)
        else:
            count = rng.randint(*((0, 1) if state.children else self.transitions_per_state))
        for _ in range(count):
            yield from self.transitions(state)
        for child in state.children:
            is_initial = (child is state.children[0] and state.keyword != "parallel"
                          and not has_default)
            head = f"{'initial ' * is_initial}{child.keyword} {child.name}"
            if child.keyword == "final":
                yield head + ";"
            else:
                yield from [head + " {", *("  " + line for line in self.body(child)), "}"]


def random_chart(rng):
    features = rng.sample(list(BEHAVIOUR), rng.randint(1, 3))
    features += rng.sample(list(DATA), rng.randint(0, 2))
    features += rng.sample(STIMULUS_FEATURES, rng.random() < 0.4)
    features += ["synchronous"] * (rng.random() < 0.15)
    return RandomChart(rng, features, invariants=rng.randint(0, 3))
