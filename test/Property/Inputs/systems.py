"""Random systems of modules, as text: a Front, a Back beside or in it, and perhaps a User.

Further holes: $S is a control state, $t a trigger and $w when a spontaneous transition fires.
$T is a whole transition that may be chosen, and $R one that is always there.
"""
import itertools
import re

from fragments import DATA, PLAIN, Templates, feature, with_needs

SYSTEM_PLAIN = {**PLAIN, "S": ["A", "B", "C"], "g": ["", "", "[$c]"], "G": ["-> $S", "-> $S", ""],
                "f": ["from A", "from $S", ""], "w": ["delay(2ms)"],
                "A": ["{ $s }", "{ $s $s }", ";"], "T": ["$f $t $y $g $G $A"]}
MODULES = {
    "windows": feature(w=["delay(1ms, 3ms)", "delay(2ms, *)", "delay(4ms, 4ms)", "delay(x + 1)"]),
    "spontaneous": feature(T=["from A $y $g -> B $A", "from B always $y -> C $A"]),
    "priority": feature(y=["priority $k"]),
    "any": feature(T=["any (m: 0..1) $f $w [x != m] $G { x = m; $s }"]),
    "else": feature(T=["from A $t [$c] $G $A\nfrom A $t [else] $G $A"]),
    "stateset": feature("stateset Early = A, B;", f=["from Early", "from B, C"]),
    "quantifiers": feature(c=["exist (j: 0..2) suchthat (j > x)"],
                           s=["all (j: 0..1) { $s }",
                              "forone (j: 0..2) suchthat (j > x) { x = j; } otherwise { $s }"]),
    "recursion": feature("function sum(m: int): int { if (m <= 0) { return 0; } "
                         "return m + sum(m - 1); } pure procedure clear(var m: 0..2) { m = 0; }",
                         v=["sum(x) % 3"], s=["clear(x);"]),
    "failure": feature(s=["if ($c) { fail; }", "if ($c) { ...; }"]),
    "open constant": feature("const Open: int = ...;", s=["if ($c) { x = Open; }"]),
    "state block": feature(R=["state Z { NAME $t $y $g $G $A }\n"
                              "from A $w -> Z $A\nfrom Z $w $G $A"]),
    "annotations": feature(T=['$f $t $g $G @requirement("R-$k") @cost(2) $A']),
    "array of points": feature(),
    "common queue": feature(),
    "final": feature(),
    "initializers": feature(),
    "exports": feature(needs=["child"]),
    "child": feature(),
    "attach": feature(needs=["child"]),
    "release": feature(needs=["child"]),
    "unlink": feature(needs=["child"]),
    "array of children": feature(needs=["child"]),
    "processes": feature(),
    "no class": feature(),
}
FEATURES = {**DATA, **MODULES, "user": feature(), "chosen modules": feature(),
            "catch-all": feature()}
PREDICATES = ["!in($S)", "!in($S) || x $r $k", "x != $k"]
REQUESTS = {"ask": [range(3)], "poke": [], "pair": [range(2), range(2)]}
CHANNEL = ("channel Line(Client, Server) { by Client: ask(n: 0..2), pair(n: 0..1, o: 0..1); "
           "by Server: tell(n: 0..2); by Client, Server: poke; }")
INNER_POINTS = "ip outer: array[1..2] of Line(Client); ip inner: array[1..2] of Line(Server);"
# It may send anything at any time, so as a tester it rules out no stimulus.
USER = """module User: CLASS { ip line: Line(Client); }
body UserBody for User {
ask: any (n: 0..2) always { output line.ask(n); }
poke: always { output line.poke; }
pair: any (n: 0..1, o: 0..1) always { output line.pair(n, o); }
told: on line.tell;
poked: on line.poke;
}
modvar user: User;"""
USER_TRANSITIONS = {**REQUESTS, "told": [], "poked": []}


def serving(point):
    return feature(t=[f"on {point}.ask(n)", f"on {point}.poke", f"on {point}.pair(n, o)"],
                   s=[f"output {point}.tell($v);", f"output {point}.poke;"])


def asking(point):
    return feature(t=[f"on {point}.tell(n)", f"on {point}.poke"],
                   s=[f"output {point}.ask($v);", f"output {point}.poke;",
                      f"output {point}.pair(x % 2, 1);"])


class RandomSystem:
    """`firings` has, for each instance, the types of the arguments of each of its transitions."""

    def __init__(self, rng, features):
        self.rng, self.features = rng, with_needs(features, FEATURES)
        self.is_cut = "chosen modules" in self.features
        self.kind = "systems with chosen modules" if self.is_cut else "whole systems"
        self.numbers, self.transitions = itertools.count(), {"Front": {}, "Back": {}}
        self.is_nested, has_array = "child" in self.features, "array of children" in self.features
        self.back = "back[1]" if has_array else "back"
        self.text = "\n".join(filter(None, self.lines())) + "\n"
        backs = [self.back] + ["back[2]"] * has_array
        self.firings = {"front": self.transitions["Front"], **{
            "front." * self.is_nested + name: self.transitions["Back"] for name in backs}}
        if "user" in self.features:
            self.firings["user"] = USER_TRANSITIONS

    def lines(self):
        kind = "process" if "processes" in self.features else "activity"
        has_class = "no class" not in self.features
        top_class = kind if has_class else "system" + kind
        queue = self.if_used("common queue", " common queue")
        down = f"ip down: Line(Client){queue};"
        exports = self.if_used("exports", "export level: 0..2, busy: bool;")
        inner_link = self.if_used("array of points", "connect outer[1] to inner[2];")
        back = [f"module Back(me: 0..2): {kind if self.is_nested else top_class} "
                f"{{ ip up: Line(Server); {exports}}}",
                "body BackBody for Back {",
                *self.body("Back", self.back_features(), inner_link), "}",
                f"modvar back: {self.if_used('array of children', 'array[1..2] of ')}Back;"]
        return [f"system Random{f': system{kind}' * has_class} {{", CHANNEL,
                self.if_used("user", USER.replace("CLASS", top_class)),
                f"module Front: {top_class} {{ ip env: Line(Server){queue}; "
                f"{down * (not self.is_nested)}}}",
                *(() if self.is_nested else back), "body FrontBody for Front {",
                *([down] + back if self.is_nested else ()),
                *self.body("Front", self.front_features(), self.creation() * self.is_nested), "}",
                "modvar front: Front;", "initialize { init front with FrontBody;",
                self.if_used("user", "init user with UserBody; connect user.line to front.env;"),
                self.creation() * (not self.is_nested), "}", "}"]

    def if_used(self, name, text):
        return text * (name in self.features)

    def link(self):
        if "attach" in self.features:
            return f"attach env to {self.back}.up;"
        return f"connect {'front.' * (not self.is_nested)}down to {self.back}.up;"

    def creation(self):
        return (f"init {self.back} with BackBody(1); {self.link()}"
                + self.if_used("array of children", " init back[2] with BackBody(2);"))

    def back_features(self):
        features = [serving("up"), feature(v=["me"])]
        if "array of points" in self.features:
            features += [feature(INNER_POINTS, t=["on inner[2].ask(n)"],
                                 s=["output outer[1 + x % 2].ask($v);"])]
        if "exports" in self.features:
            features.append(feature(s=["level = $v;", "busy = true;", "busy = false;"], c=["busy"]))
        return features

    def front_features(self):
        features, back = [serving("env"), asking("down")], self.back
        if "exports" in self.features:
            features.append(feature(v=[f"{back}.level"], c=[f"{back}.busy"],
                                    s=[f"{back}.busy = false;", f"{back}.level = $v;"]))
        if "array of children" in self.features:
            features.append(feature(s=["all (each: Back) { $s }"]))
        cut = self.rng.choice(["detach env;", f"detach {back};"] if "attach" in self.features
                              else ["disconnect down;", f"disconnect {back};"])
        for name, undo, redo in (("unlink", cut, self.link()),
                                 ("release", f"{self.rng.choice(['release', 'terminate'])} {back};",
                                  f"init {back} with BackBody(0); {self.link()}")):
            if name in self.features:
                features.append(feature(f"var is_{name}d: bool;", R=[
                    f"$f $w [!is_{name}d] $G {{ {undo} is_{name}d = true; }}\n"
                    f"$f $w [is_{name}d] $G {{ {redo} is_{name}d = false; }}"]))
        return features

    def body(self, module, own_features, initial_action):
        """Its states start with the module's name, so that no two in the system are alike."""
        features = [FEATURES[name] for name in self.features] + own_features
        urgency = {"y": [self.if_used("catch-all", "priority 3")]}
        templates = Templates(self.rng, {**SYSTEM_PLAIN, **urgency}, features)
        lines = [" ".join(["var x: 0..2;"] + [each.declarations for each in features]).strip(),
                 "state A, B; final state C;" if "final" in self.features else "state A, B, C;",
                 f"initialize -> A {{ {initial_action} }}",
                 self.if_used("initializers", templates.fill(
                     f"initialize [$k > 0] -> B {{ x = $k; {initial_action} }}")),
                 f"invariant Of{module}: {templates.fill(self.rng.choice(PREDICATES))};",
                 *self.transition_lines(module, templates)]
        return [re.sub(r"\b[ABCZ]\b", module + r"\g<0>", line) for line in lines]

    def transition_lines(self, module, templates):
        rng, idioms = self.rng, templates.special["T"] + SYSTEM_PLAIN["T"]
        shapes = [rng.choice(idioms) for _ in range(rng.randint(1, 3))] + templates.special["R"]
        # Without these, a queue soon stops at a message that nothing takes.
        shapes += [f"{trigger};" for trigger in templates.special["t"]
                   if "catch-all" in self.features]
        for shape in ["from $S $w $y $g $G { $s $s }", "$t $y -> B { $s $s }"] + shapes:
            for line in shape.replace("$t", templates.fill("$t")).split("\n"):
                name = f"t{next(self.numbers)}"
                self.transitions[module][name] = [range(2)] if line.startswith("any") else []
                argument = {"v": ["n"], "c": ["n $r $k"]} if "(n" in line else {}
                line = (line if "NAME" in line else "NAME " + line).replace("NAME", name + ":")
                yield " ".join(templates.fill(line, **argument).split())


def random_system(rng):
    features = rng.sample(list(MODULES), rng.randint(1, 3))
    features += rng.sample(list(DATA), rng.randint(0, 1))
    features += rng.choice([["chosen modules"], ["chosen modules", "user"], ["user"], ["user"], []])
    features += rng.sample(["release", "processes"], rng.random() < 0.3)
    features += ["catch-all"] * (rng.random() < 0.75)
    return RandomSystem(rng, features)
