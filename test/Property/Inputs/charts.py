"""Random statecharts, each with its text in the Ambit language."""
import itertools

VARIABLES = ("x", "y")
LIMIT = 3  # Variables, the argument and the sensor all range over 0..LIMIT - 1.
INPUTS = ("a", "b", "c")  # Only c has an argument.


class State:
    def __init__(self, name, kind, parent):
        self.name, self.kind, self.parent = name, kind, parent
        self.children, self.histories, self.transitions = [], [], []
        self.entry, self.exit = [], []

    def ancestors(self):
        return [self.parent] + self.parent.ancestors() if self.parent else []

    def walk(self):
        return [self] + [each for child in self.children for each in child.walk()]


class Transition:
    def __init__(self, source, trigger, guard, target, action):
        self.source, self.trigger, self.guard = source, trigger, guard
        self.target, self.action = target, action


class Chart:
    """Expressions are texts that both Ambit and, after to_python, Python can read."""

    def __init__(self, rng, synchronous=False, flat=False, timers=False, choice=False):
        self.rng, self.synchronous, self.flat, self.choice = rng, synchronous, flat, choice
        self.numbers = itertools.count()
        self.root = State("", "or", None)
        for _ in range(rng.randint(3, 4) if flat else rng.randint(2, 3)):
            self.add_state(self.root, 0 if flat else 2)
        self.states = self.root.walk()[1:]
        targets = self.states + [h for state in self.states for h in state.histories]
        for state in self.states:
            if not flat:
                state.entry, state.exit = self.block(0.2, False), self.block(0.2, False)
            for _ in range(rng.randint(0, 1) if state.children else rng.randint(1, 3)):
                self.add_transition(state, targets, timers)
        self.transitions = [t for state in self.states for t in state.transitions]
        self.text()  # Gives each transition its line.

    def add_state(self, parent, depth):
        kind = self.rng.choice(["basic", "basic", "or", "parallel"]) if depth else "basic"
        state = State(f"S{next(self.numbers)}", kind, parent)
        parent.children.append(state)
        for _ in range(0 if kind == "basic" else 2):
            self.add_state(state, depth - 1)
        if kind == "parallel":
            for region in state.children:
                if region.kind == "basic" and self.rng.random() < 0.8:
                    region.kind = "or"
                    self.add_state(region, 0)
                    self.add_state(region, 0)
        if kind == "or" and self.rng.random() < 0.4:
            depth = self.rng.choice(["shallow", "deep"])
            state.histories.append(State(f"H{next(self.numbers)}", depth, state))

    def add_transition(self, state, targets, timers):
        rng = self.rng
        trigger = rng.choice(INPUTS + (() if self.flat else ("e",)))
        if timers and rng.random() < 0.35:
            trigger = rng.randint(1, 4)
        near = state.parent.children if state.parent.kind == "or" else targets
        target = rng.choice(near if rng.random() < 0.6 else targets)
        if target.kind in ("shallow", "deep") and target.parent in state.ancestors():
            target = target.parent
        guard = self.condition(trigger == "c") if rng.random() < 0.5 else None
        # The internal event's own transitions raise nothing, so every step ends.
        action = self.block(0.7, trigger != "e" and not self.flat, trigger == "c")
        state.transitions.append(
            Transition(state, trigger, guard, target if rng.random() < 0.85 else None, action))

    def number(self, has_argument):
        rng = self.rng
        names = VARIABLES + VARIABLES + ("s", "1") + (("n", "n") if has_argument else ())
        return rng.choice([rng.choice(names), f"({rng.choice(names)} + {rng.choice(names)})"])

    def condition(self, has_argument):
        rng = self.rng
        clauses = [f"{self.number(has_argument)} {rng.choice(['<', '==', '!=', '>='])} "
                   f"{rng.randrange(LIMIT)}" for _ in range(rng.randint(1, 2))]
        if not self.flat and rng.random() < 0.2:
            clauses.append(f"in({rng.choice(self.states).name})")
        return rng.choice([" && ", " || "]).join(clauses)

    def block(self, chance, may_raise, has_argument=False):
        rng, statements = self.rng, []
        while len(statements) < 2 and rng.random() < chance:
            value = f"({self.number(has_argument)} + 1) % {LIMIT}"
            options = [("set", rng.choice(VARIABLES), value)] * 2
            options += [("emit", "p"), ("emit", "q", value)]
            options += [("emit", "e")] * (2 if may_raise else 0)
            statement = rng.choice(options)
            if self.choice and rng.random() < 0.3:
                statement = ("either", [statement], [rng.choice(options)])
            statements.append(statement)
        return statements

    def text(self):
        lines = ["statechart Random {", "semantics synchronous;" if self.synchronous else "",
                 f"input a, b, c(n: 0..{LIMIT - 1});", f"output p, q(n: 0..{LIMIT - 1});",
                 "event e;", f"sensor s: 0..{LIMIT - 1};"]
        lines += [f"var {name}: 0..{LIMIT - 1} = 0;" for name in VARIABLES]
        for child in self.root.children:
            write_state(child, lines)
        return "\n".join(lines + ["}", ""])


def block_text(statements):
    def one(kind, first, second=None):
        if kind == "either":
            return f"either {block_text(first)} or {block_text(second)}"
        if kind == "set":
            return f"{first} = {second};"
        return f"emit {first}({second});" if second else f"emit {first};"
    return "{ " + " ".join(one(*statement) for statement in statements) + " }"


def write_state(state, lines):
    is_initial = state.parent.kind == "or" and state is state.parent.children[0]
    keyword = "parallel" if state.kind == "parallel" else "state"
    lines.append(f"{'initial ' * is_initial}{keyword} {state.name} {{")
    lines.append(f"entry {block_text(state.entry)} exit {block_text(state.exit)}")
    lines += [f"{history.kind} history {history.name};" for history in state.histories]
    for transition in state.transitions:
        trigger = transition.trigger
        lines.append((f"after {trigger}ms" if isinstance(trigger, int) else f"on {trigger}")
                     + "(n)" * (trigger == "c")
                     + (f" [{transition.guard}]" if transition.guard else "")
                     + (f" -> {transition.target.name} " if transition.target else " ")
                     + block_text(transition.action))
        transition.line = len(lines)
    for child in state.children:
        write_state(child, lines)
    lines.append("}")
