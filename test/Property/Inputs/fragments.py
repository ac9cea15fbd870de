"""Features of the language, as templates from which random models are put together.

In a template, $v is a value of 0..2, $n any number, $k a digit of 0..2, $c a condition and $s a
statement. A notation adds holes of its own.
"""
import collections
import re

Feature = collections.namedtuple("Feature", "declarations needs holes")
DEEPEST = 3


def feature(declarations="", needs=(), **holes):
    return Feature(declarations, needs, holes)


PLAIN = {
    "k": ["0", "1", "2"],
    "r": ["<", "<=", "==", "==", "!=", ">=", ">"],
    "v": ["x", "x", "$k", "(x + 1) % 3"],
    "n": ["x", "$v"],
    "c": ["x $r $k", "$n $r $k", "$n $r $n"],
    "s": ["x = $v;", "x = (x + 1) % 3;"],
}
DATA = {
    "second variable": feature("var y: 0..2;", v=["y", "(x + y) % 3"], c=["y $r $k"],
                               s=["y = $v;", "y = (y + 1) % 3;"]),
    "logic": feature(c=["($c && $c)", "($c || $c)", "!($c)", "($c && ($c || $c))"]),
    "flag": feature("var ok = true, seen: bool;", c=["ok", "!ok", "(ok ^ seen)", "(ok & seen)",
                                                     "(ok | seen)", "ok == seen"],
                    s=["ok = !ok;", "ok = false;", "seen = true;", "seen = x $r $k;"]),
    "arithmetic": feature(v=["($v * $v) % 3", "(2 - $v)", "($v + $v) / 2", "($c ? $v : $v)"],
                          n=["-$k", "($v - 2) / 2", "($v - 2) % 2", "($v - $v)"]),
    "bits": feature(v=["($v & 0b1)", "($v >> 1)"], n=["($v | $v)", "($v ^ 0x3)", "~x", "($v << x)"],
                    s=["x &= 1;", "x >>= 1;", "x *= x % 2;", "x /= 2;", "x %= 2;",
                       "x |= x >> 2;", "x ^= x & 1;", "x <<= 0;"]),
    "errors": feature(v=["$v + $v", "2 / x"], c=["2 % x == 0"], s=["x++;", "x--;", "x += $v;"]),
    "constants": feature("const Top = One + 1, One: 0..2 = 1, Off = false; type Small = 0..Top;",
                         v=["Top", "One", "(Top - One)"], c=["Off", "!Off", "One < Top"],
                         s=["if (Off) { $s } else { $s }", "x = ($v : Small);"]),
    "offset range": feature("var far: 3..5, low: -2..-1; var wide: int;",
                            v=["(far - 3)", "-low", "wide"], s=["far = 3 + $v;", "wide = $v;"]),
    "enum": feature("enum Colour { Red, Green, Blue } var hue: Colour;",
                    c=["hue $r Green", "hue == Colour.Blue", "hue in {Red, Blue}"],
                    s=["hue = Green;", "hue = hue == Red ? Blue : Red;",
                       "for (each in Colour) { if (each > hue) { $s } }"]),
    "record": feature("record Point { u: 0..2, up: bool } var at: Point;", v=["at.u"],
                      c=["at.up", "at == {1, true}", "at != ({u: $v, up: false} : Point)"],
                      s=["at.u = $v;", "at = {u: $v, up: !at.up};"]),
    "array": feature("var bits: bool[2]; var row: array[1..2] of 0..2 = [0, 1];",
                     v=["row[1 + x % 2]"], c=["bits[x % 2]", "bits == [true, false]"],
                     s=["bits[x % 2] = !bits[0];", "row[1] = $v;", "row[2] = row[1];"]),
    "index errors": feature(needs=["array"], v=["row[x]"], s=["bits[$v] = true;"]),
    "table": feature("var mode: enum { Manual, Auto }; var lit: array[bool] of 0..1;",
                     v=["lit[x > 0]"], c=["mode == Manual", "x in {0, 2}"],
                     s=["lit[$c] = 1;", "mode = Auto;", "mode = Manual;"]),
    "set": feature("var bag: set of 0..2;", c=["$v in bag", "bag == {}", "bag * {0, 1} != {}"],
                   s=["bag = bag + {$v};", "bag -= {x};", "bag = bag ^ {1};", "bag = {};"]),
    "string": feature('strings "blue"; var word: string;', c=['word == "red"', 'word != ""'],
                      s=['word = "red";', 'word = "green";', 'word = "";']),
    "branch": feature(s=["if ($c) { $s }", "if ($c) { $s } else { $s }",
                         "if x == 0 { $s } else if x == 1 { $s } else { $s }"]),
    "loop": feature(s=["for (i in 1..x) { $s }", "for (i in x downto 1) { x = i; }",
                       "while (x > $k) { x -= 1; }", "for (i: 0..2 = 1..2) { x = (x + i) % 3; }"]),
    "local": feature(s=["if (true) { var t: 0..2 = $v; const k = x; $s x = (t + k) % 3; }"]),
    "function": feature("function next(m: 0..2): 0..2 = (m + 1) % 3; "
                        "function isAbove(m: int): bool { if (x > m) { return true; } "
                        "return false; }", v=["next($v)"], c=["isAbove($v)", "!isAbove(0)"]),
    "procedure": feature("procedure turn(var m: 0..2, by: int) { m = (m + by) % 3; }",
                         s=["turn(x, $v);", "turn(x, 1);"]),
    "either": feature(s=["either { $s } or { $s }", "either { $s } or { } or { $s }",
                         "either { x = 1; } or { x = 2; }"]),
}


def with_needs(names, table):
    needed = [each for name in names for each in with_needs(table[name].needs, table)]
    return list(dict.fromkeys(list(names) + needed))


class Templates:
    """Fills holes from plain templates and, more often, from those of the chosen features."""

    def __init__(self, rng, plain, features):
        self.rng, self.plain = rng, plain
        self.special = collections.defaultdict(list)
        for each in features:
            for hole, templates in each.holes.items():
                self.special[hole] += templates

    def fill(self, template, depth=0, **more):
        def fill_hole(match):
            hole = match[1]
            special = self.special[hole] + more.get(hole, [])
            is_special = special and depth < DEEPEST and self.rng.random() < 0.6 - 0.1 * depth
            options = special if is_special else self.plain.get(hole) or special
            return self.fill(self.rng.choice(options), depth + 1, **more)
        return re.sub(r"\$(\w)", fill_hole, template)
