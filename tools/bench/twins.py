"""Statecharts, each with a Promela twin that has the same number of states."""

from typing import Callable, Iterable, NamedTuple


class Twins(NamedTuple):
    title: str
    model: str
    promela: str
    options: tuple[str, ...] = ()


def each(count: int, text: Callable[[int], str], separator: str = "\n") -> str:
    return separator.join(text(n) for n in range(count))


def chart(declarations: str, count: int, region: Callable[[int], str]) -> str:
    regions = each(count, lambda n: f"region R{n} {{ {region(n)} }}")
    return f"statechart Twin {{ {declarations}\ninitial parallel All {{\n{regions} }} }}"


def process(declarations: str, moves: Iterable[str]) -> str:
    options = "".join(f":: d_step {{ {move} }}\n" for move in moves)
    return f"{declarations}\nactive proctype twin() {{ end: do\n{options}od }}"


def names(prefix: str, count: int) -> str:
    return each(count, lambda n: f"{prefix}{n}", ", ")


def turn(n: int) -> str:
    return f"r[{n}] = (r[{n}] + 1) % 3"


def ring(state: Callable[[int, int], str]) -> str:
    """Three states. `state` gives the body of each, from its number and that of the next."""
    return "initial " + each(3, lambda s: f"state S{s} {{ {state(s, (s + 1) % 3)} }}", " ")


def turning(title: str, count: int, model: str) -> Twins:
    return Twins(title, model, process(f"byte r[{count}];", map(turn, range(count))))


def rings(count: int) -> Twins:
    return turning(f"{count} rings", count, chart(
        f"input {names('t', count)};", count, lambda n: ring(lambda _, to: f"on t{n} -> S{to};")))


def lamps(count: int) -> Twins:
    return turning("An output in each entry block", count, chart(
        f"input {names('t', count)}; output show(lamp: 0..{count - 1}, level: 0..2);", count,
        lambda n: ring(lambda s, to: f"entry {{ emit show({n}, {s}); }} on t{n} -> S{to};")))


def addressed(count: int) -> Twins:
    return turning("An argument that picks the region", count, chart(
        f"input press(which: 0..{count - 1}); output click;", count,
        lambda n: ring(lambda _, to: f"on press(w) [w == {n}] -> S{to} {{ emit click; }}")))


def debounce(count: int) -> Twins:
    return turning("Counters and eventless transitions", count, chart(
        f"input {names('t', count)}; output {names('done', count)}; var {names('c', count)}: 0..2;",
        count, lambda n: f"""
            initial state Up {{ on t{n} {{ c{n}++; }}
                                [c{n} == 2] -> Down {{ c{n} = 0; emit done{n}; }} }}
            state Down {{ on t{n} -> Up; }}"""))


def neighbours(count: int) -> Twins:
    def region(n: int) -> str:
        other = f"R{(n + 1) % count}"
        return ring(lambda s, to: f"on t{n} [{s} != 2 || !in({other}.S1)] -> S{to};")

    return Twins(
        "Rings whose guards read a neighbour", chart(f"input {names('t', count)};", count, region),
        process(f"byte r[{count}];", (f"r[{n}] != 2 || r[{(n + 1) % count}] != 1 -> {turn(n)}"
                                      for n in range(count))))


def philosophers(count: int) -> Twins:
    def forks(n: int) -> tuple[str, str]:
        return f"fork[{n}]", f"fork[{(n + 1) % count}]"

    def region(n: int) -> str:
        left, right = forks(n)
        return f"""
            initial state Thinking {{ on t{n} [!{left}] -> Hungry {{ {left} = true; }} }}
            state Hungry {{ on t{n} [!{right}] -> Eating {{ {right} = true; }} }}
            state Eating {{ on t{n} -> Thinking {{ {left} = false; {right} = false; }} }}"""

    moves = []
    for n in range(count):
        left, right = forks(n)
        moves += [f"at[{n}] == 0 && !{left} -> {left} = 1; at[{n}] = 1",
                  f"at[{n}] == 1 && !{right} -> {right} = 1; at[{n}] = 2",
                  f"at[{n}] == 2 -> {left} = 0; {right} = 0; at[{n}] = 0"]
    return Twins(f"{count} philosophers",
                 chart(f"input {names('t', count)}; var fork: bool[{count}];", count, region),
                 process(f"byte at[{count}]; bool fork[{count}];", moves))


def synchronous(count: int) -> Twins:
    """Any set of the inputs comes at once, and each turns a ring that counts its rounds."""
    sets = ("; ".join(f"r[{n}] = (r[{n}] + 1) % 15" for n in range(count) if bits >> n & 1)
            for bits in range(1, 1 << count))
    declarations = (f"semantics synchronous; input {names('t', count)}; output tick;"
                    f" var {names('c', count)}: 0..4;")

    def region(n: int) -> str:
        action = f"c{n} = (c{n} + 1) % 5; emit tick;"
        return ring(lambda _, to: f"on t{n} -> S{to} {{ {action if to == 0 else ''} }}")

    return Twins("Synchronous steps", chart(declarations, count, region),
                 process(f"byte r[{count}];", sets))


def pumps(count: int) -> Twins:
    """The twin's `at` is 1 to 3 for Idle, Busy and Cooling, and 0 before the first start."""
    def region(n: int) -> str:
        return f"""
            initial state Off {{ on power{n} -> On.Last; on job{n} -> On.Busy; }}
            state On {{
              history Last;
              on power{n} -> Off;
              initial state Idle {{ on job{n} -> Busy; }}
              state Busy {{ entry {{ emit run({n}); }} on job{n} -> Busy; after 3ms -> Cooling; }}
              state Cooling {{ on job{n} -> Busy; after 2ms -> Idle {{ emit ready({n}); }} }} }}"""

    moves = []
    for n in range(count):
        on, at, left = f"on[{n}]", f"at[{n}]", f"left[{n}]"
        moves += [f"!{on} -> {on} = 1; {at} = ({at} -> {at} : 1); "
                  f"{left} = ({at} == 1 -> 0 : 5 - {at})",
                  f"{on} -> {on} = 0; {left} = 0",
                  f"{on} = 1; {at} = 2; {left} = 3"]
    moves.append(each(count, lambda n: f"""if
        :: left[{n}] == 1 && at[{n}] == 2 -> at[{n}] = 3; left[{n}] = 2
        :: left[{n}] == 1 && at[{n}] == 3 -> at[{n}] = 1; left[{n}] = 0
        :: left[{n}] > 1 -> left[{n}]-- :: else fi""", ";\n"))
    declarations = (f"input {names('power', count)}, {names('job', count)};"
                    f" output run(pump: 0..{count - 1}), ready(pump: 0..{count - 1});")
    return Twins("Pumps: nesting, history, timers that overlap",
                 chart(declarations, count, region),
                 process(f"bool on[{count}]; byte at[{count}], left[{count}];", moves),
                 ("--time-step", "1"))


def chase(size: int) -> Twins:
    """Each step reads the whole configuration, so no step is ever seen twice."""
    return Twins("Two counters that each step compares", f"""statechart Twin {{
            input left, right; output ahead;
            var x, y: 0..{size - 1};
            initial state S {{
              on left {{ x = (x + 1) % {size}; if (x > y) {{ emit ahead; }} }}
              on right {{ y = (y + x + 1) % {size}; }} }} }}""",
                 process("short x, y;", [f"x = (x + 1) % {size}", f"y = (y + x + 1) % {size}"]))


def vending() -> Twins:
    moves = ["!open && credit < 12 -> credit++", "!open && credit < 11 -> credit = credit + 2",
             "!open && credit > 0 -> credit = 0", "open = !open"]
    for n in range(4):
        moves += [f"!open && credit >= 3 && stock[{n}] > 0 -> stock[{n}]--; credit = credit - 3",
                  f"open && stock[{n}] < 9 -> stock[{n}]++"]
    return Twins("Vending: arguments that index an array", """statechart Twin {
        input coin(value: 1..2), choose(slot: 0..3), refill(slot: 0..3), cancel, service;
        output drop(slot: 0..3), change(amount: 0..12), empty;
        type Count = 0..9;
        var stock: Count[4];
        var credit: 0..12;
        initial parallel All {
          region Mode {
            initial state Selling {
              on coin(v) [credit + v <= 12] { credit += v; }
              on choose(s) [credit >= 3 && stock[s] > 0] { stock[s]--; credit -= 3; emit drop(s); }
              on cancel [credit > 0] { emit change(credit); credit = 0; }
              on service -> Open; }
            state Open { on refill(s) [stock[s] < 9] { stock[s]++; } on service -> Selling; } }
          region Lamp {
            initial state Lit { [stock[0] > 0] -> Dark; }
            state Dark { [stock[0] == 0] -> Lit { emit empty; } } } } }""",
                 process("bool open; byte credit, stock[4];", moves))


def alarms(count: int) -> Twins:
    def region(n: int) -> str:
        if n == count:
            return """initial state Counting { on trip [trips < 9] { trips++; emit alarm; }
                                               on reset [trips > 0] { trips = 0; } }"""
        return f"""
            initial state Ok {{ on poll{n} [level > 70] -> Warning; }}
            state Warning {{ on poll{n} [level > 90] -> Bad {{ emit trip; }}
                             on poll{n} [level < 50] -> Ok; }}
            state Bad {{ on poll{n} [level < 10] -> Ok {{ emit cleared; }} }}"""

    moves = ["trips > 0 -> trips = 0"]
    for n in range(count):
        moves += [f"r[{n}] == 0 -> r[{n}] = 1", f"r[{n}] != 0 -> r[{n}] = 0",
                  f"r[{n}] == 1 -> r[{n}] = 2; trips = (trips < 9 -> trips + 1 : 9)"]
    declarations = (f"input {names('poll', count)}, reset; output alarm, cleared; event trip;"
                    " sensor level: 0..100; var trips: 0..9;")
    return Twins("Alarms: a sensor and internal events", chart(declarations, count + 1, region),
                 process(f"byte r[{count}], trips;", moves))


def queue(size: int) -> Twins:
    return Twins("A queue that each step reads whole", f"""statechart Twin {{
            input put(item: 0..3), get; output got(item: 0..3), full;
            var items: list[{size}] of 0..3;
            initial state S {{
              on put(item) [size(items) < {size}] {{ items += [item]; }}
              on put(item) [else] {{ emit full; }}
              on get [size(items) > 0] {{ emit got(items[0]); items = remove(items, 0); }} }} }}""",
                 process(f"chan items = [{size}] of {{byte}};",
                         [*(f"nfull(items) -> items!{n}" for n in range(4)),
                          "nempty(items) -> items?_"]))
