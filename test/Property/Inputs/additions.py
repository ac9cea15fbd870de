"""Random statecharts with wide ranges, lists, assumptions, opaque values, choices, windows,
components and properties.

Further holes: $O is an occurrence of events, $B one that may read the trigger's m, $D a bound, and
$U an assumption.
"""
import re

from charts import BEHAVIOUR, FEATURES, RandomChart
from fragments import DATA, feature

PART = """component Part(pause: int) { input go; output lamp(n: 0..2); var count: 0..1;
initial state Off {
on go [count == 0 || x == 1] -> On { emit lamp(count); }
}
state On {
after (pause) -> Off { count = 1 - count; }
on b -> Off { emit lamp(x); }
} }"""
ADDITIONS = {
    "wide range": feature(
        "input big(n: 0..0xFFFFFFFF); output echo(n: 0..0xFFFFFFFF); "
        "var kept: -9007199254740991..9007199254740991;",
        c=["kept > 0x7FFFFFFF", "kept < -4294967296"], s=["kept = -kept;", "kept = x << 51;"],
        T=["on big(n) [n > 0xFFFFFFF0] $G { kept = n * 3; emit echo(n); }",
           "on big(n) [n == kept / 3] $G $A"]),
    "list": feature(
        "var pile: list[2] of 0..2; output all(items: list[2] of 0..2);",
        v=["size(pile)", "(size(pile) > 0 ? pile[0] : 0)"],
        c=["$v in pile", "pile == []", "pile == [1, x]", "size(pile) $r $k"],
        s=["if (size(pile) < 2) { pile += [$v]; }", "pile = [$v];", "pile = [];", "emit all(pile);",
           "if (size(pile) < 2) { pile = [x] + pile; }",
           "if (size(pile) > x) { pile = remove(pile, x); }",
           "if (size(pile) > 0) { pile[size(pile) - 1] = $v; }"]),
    "list errors": feature(needs=["list"], v=["pile[x]"],
                           s=["pile += [$v];", "pile = pile + pile;", "pile = remove(pile, x);"]),
    "list argument": feature("input load(items: list[2] of 0..2);", ["list"],
                             T=["on load(items) [size(items) $r $k] $G { pile = items; }",
                                "on load(items) [items == pile] $G $A"]),
    "size of a set": feature(needs=["set"], c=["size(bag) $r $k"]),
    "assumption": feature(U=["assume $i: $c;", "assume a, b: $c;", "assume b: false;"]),
    "assumed argument": feature(needs=["assumption", "argument"], U=["assume c(m): m $r x;"]),
    "opaque": feature(
        "opaque type Id; var held, spare: Id; input use(id: Id); output got(id: Id);",
        c=["held == spare"],
        s=["held = fresh; emit got(held);", "spare = fresh;", "held = spare;", "emit got(spare);"],
        T=["on use(id) [id == held] $G $A", "on use(id) [id != spare] $G { emit got(id); }",
           "on use(id) $G { spare = id; }", "on $i $G { held = fresh; emit got(held); }"]),
    "choice": feature("var coin: bool;", c=["coin"],
                      s=["x = any;", "x = any; emit q(x);", "coin = any;"]),
    "wide choice": feature("var roll: 1..18; output shown(n: 1..18);", c=["roll == 11", "roll > 9"],
                           T=["on $i $G { roll = any; emit shown(roll); }",
                              "on $i $G { roll = any; }"]),
    "window": feature(t=["after 2ms..4ms", "after 1ms..3ms"],
                      T=["after 2ms..4ms $G { emit p; }", "after 0ms..2ms $g $G $A"]),
    "racing windows": feature(needs=["window", "timer", "parallel"]),
    "component": feature(PART, ["parallel"], i=["Rear[1].go", "Front.go"],
                         c=["Front.count == 1", "in(Rear[2].On)", "in(Front.Off)"],
                         O=["Front.lamp", "Rear[1].go", "Rear[2].lamp(k) [k $r $k]"]),
    "property": feature(),
    "watched argument": feature(needs=["property", "argument"], O=["c", "c(k) [k $r $k]"],
                                M=["c(m)", "c(m) or q(m)"], B=["c(k) [k == m]"]),
    "watched id": feature(needs=["property", "opaque"], O=["got", "use(k) [k == held]"], P=[
        "after got(m) never got(k) [k == m] until use(k) [k == m]",
        "after use(m) expect got(k) [k == m] within $D",
        "after got(m) never use(k) [k == m] for $D"]),
    "timed property": feature(needs=["property", "timer"]),
}
CLAIMS = {
    "O": ["$i", "$i", "p", "p", "q", "a or p", "p or q", "q(k) [k $r $k]", "$i [$c]", "p [$c]"],
    "M": ["q(m)", "q(m) [m $r $k]"],
    "B": ["q(k) [k == m]", "q(k) [k $r m]", "$i [m $r x]", "p [m == x || in($S)]", "$O"],
    "D": ["0ms", "1ms", "$d", "$d", "5ms", "13ms"],
    "P": ["after $O expect $O", "after $O expect $O", "after $O expect $O within $D",
          "after $O never $O until $O", "after $O never $O for $D", "after $O never $O",
          "after $M expect $B", "after $M expect $B within $D", "after $M never $B until $B",
          "after $M never $B for $D"]}
# These give what properties ask for often enough that some hold.
ANSWERS = feature(T=["on a $G { emit p; }", "after $d $G { emit p; }", "on b $G { emit q(x); }"],
                  s=["emit p;"])


class ExtendedChart(RandomChart):
    table = {**FEATURES, **ADDITIONS, "answers": ANSWERS}

    def body(self, state):
        yield from super().body(state)
        if self.uses("assumption", 0.35):
            yield self.templates.fill("$U")
        if "component" in self.features and state is self.root.children[0]:
            yield "region Front: Part(3ms);"
            yield "region Rear[i in 1..2]: Part(i * 2ms);"
        if "property" in self.features and state is self.root:
            self.templates.plain = {**self.templates.plain, **CLAIMS}
            for number in range(3):
                trigger, rest = re.split("(?= expect | never )", self.templates.fill("$P"))
                # The trigger's arguments need names of their own.
                trigger = re.sub(r"\bk\b", "j", trigger)
                # A timer's delay may be computed, but a property's bound may not.
                rest = re.sub(r"( within | for ).*\bx\b.*", r"\g<1>5ms", rest)
                yield f'property P{number} @requirement("P-{number}"): {trigger}{rest};'


def random_extended_chart(rng):
    features = rng.sample(list(ADDITIONS), rng.randint(1, 2))
    features += ["property", "answers"] * (rng.random() < 0.5)
    features += rng.sample(list(BEHAVIOUR), rng.randint(0, 2))
    features += rng.sample(list(DATA), rng.randint(0, 1))
    # Neither an assumption nor a property may ask which events are being handled.
    features = [name for name in features if "not_yet" not in name]
    features += ["synchronous"] * (rng.random() < 0.15)
    chart = ExtendedChart(rng, features, invariants=rng.randint(0, 1))
    chart.kind = "statecharts with additions"
    return chart
