"""Inputs of any size. A file's name is its shape and then its format, as in `labels.scxml`."""

import json
import random
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple


class Arc(NamedTuple):
    source: int
    label: str
    target: int


Graph = list[Arc]
Rows = list[list[int]]


def each(parts: Iterable[str]) -> str:
    return "".join(part + "\n" for part in parts)


def ring_with_chords(states: int, degree: int, label: Callable[[int, int], str]) -> Graph:
    dice = random.Random(1)
    return [Arc(state, label(state, n), dice.randrange(states) if n else (state + 1) % states)
            for state in range(states) for n in range(degree)]


GRAPHS: dict[str, Callable[[int], Graph]] = {
    "states": lambda size: ring_with_chords(size // 4, 4, lambda _, n: f"e{n}"),
    "labels": lambda size: ring_with_chords(10, size // 10, lambda state, n: f"e{state}x{n}"),
    "chain": lambda size: ring_with_chords(size, 1, lambda state, _: f"e{state}"),
}


def leaving(graph: Graph) -> dict[int, Graph]:
    return {state: list(arcs) for state, arcs in groupby(graph, lambda arc: arc.source)}


def labels(graph: Graph) -> list[str]:
    return list(dict.fromkeys(arc.label for arc in graph))


def lts(graph: Graph) -> str:
    return "lts M { initial s0;\n" + each(f"s{s} -> s{t} : ?{e} / !ok;" for s, e, t in graph) + "}"


def chart(graph: Graph) -> str:
    return "statechart M { output ok;\n" + each(f"input {e};" for e in labels(graph)) + each(
        f"{'' if state else 'initial '}state s{state} {{\n"
        + each(f"on {e} -> s{t} {{ emit ok; }}" for _, e, t in arcs) + "}"
        for state, arcs in leaving(graph).items()) + "}"


def estelle(graph: Graph) -> str:
    return ("specification M systemactivity;\nstate " + ", ".join(f"s{s}" for s in leaving(graph))
            + ";\ninitialize to s0 begin end;\ntrans\n"
            + each(f"from s{s} to s{t} name {e}at{s}: begin end;" for s, e, t in graph) + "end.")


def aut(graph: Graph) -> str:
    return (f"des (0, {len(graph)}, {len(leaving(graph))})\n"
            + each(f'({s}, "{e}", {t})' for s, e, t in graph))


def dot(graph: Graph) -> str:
    return ("digraph M { __start0 -> s0;\n"
            + each(f's{s} -> s{t} [label="{e} / ok"];' for s, e, t in graph) + "}")


def scxml(graph: Graph) -> str:
    return '<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">' + each(
        f'<state id="s{state}">'
        + each(f'<transition event="{e}" target="s{t}"/>' for _, e, t in arcs) + "</state>"
        for state, arcs in leaving(graph).items()) + "</scxml>"


def xmi(graph: Graph) -> str:
    return ('<uml:Model xmlns:xmi="http://www.omg.org/spec/XMI/20131001"'
            ' xmlns:uml="http://www.eclipse.org/uml2/5.0.0/UML">'
            + each(f'<packagedElement xmi:type="uml:Signal" xmi:id="{e}" name="{e}"/>'
                   f'<packagedElement xmi:type="uml:SignalEvent" xmi:id="on{e}" signal="{e}"/>'
                   for e in labels(graph))
            + '<packagedElement xmi:type="uml:StateMachine" xmi:id="m" name="M"><region>'
            '<subvertex xmi:type="uml:Pseudostate" xmi:id="i"/><transition source="i" target="s0"/>'
            + each(f'<subvertex xmi:type="uml:State" xmi:id="s{s}" name="s{s}"/>'
                   for s in leaving(graph))
            + each(f'<transition source="s{s}" target="s{t}"><trigger event="on{e}"/></transition>'
                   for s, e, t in graph) + "</region></packagedElement></uml:Model>")


def graphwalker(graph: Graph) -> str:
    return json.dumps({"models": [{
        "name": "M", "startElementId": "s0",
        "vertices": [{"id": f"s{s}", "name": f"s{s}"} for s in leaving(graph)],
        "edges": [{"id": f"{e}at{s}", "name": e, "sourceVertexId": f"s{s}",
                   "targetVertexId": f"s{t}"} for s, e, t in graph]}]})


def graphml(graph: Graph) -> str:
    nodes = ["Start", *(f"s{s}" for s in leaving(graph))]
    arcs = [("Start", "begin", "s0"), *((f"s{s}", e, f"s{t}") for s, e, t in graph)]
    return ('<graphml xmlns:y="http://www.yworks.com/xml/graphml"><graph>'
            + each(f'<node id="{s}"><y:NodeLabel>{s}</y:NodeLabel></node>' for s in nodes)
            + each(f'<edge source="{s}" target="{t}"><y:EdgeLabel>{e}</y:EdgeLabel></edge>'
                   for s, e, t in arcs) + "</graph></graphml>")


def arrows(graph: Graph) -> str:
    return "[*] --> s0\n" + each(f"s{s} --> s{t} : {e}" for s, e, t in graph)


def walks(graph: Graph, length: int) -> str:
    """Random tests of this length, with as many steps in all as the graph has arcs."""
    dice, arcs, tests = random.Random(1), leaving(graph), []
    for _ in range(len(graph) // length):
        state, steps = 0, []
        for _ in range(length):
            _, label, state = dice.choice(arcs[state])
            steps.append(label)
        tests.append(" ".join(steps))
    return each(f"t{n}: {test}" for n, test in enumerate(tests))


GRAPH_FORMATS: dict[str, Callable[[Graph], str]] = {
    "lts.amb": lts, "amb": chart, "stl": estelle, "aut": aut, "dot": dot, "scxml": scxml,
    "xmi": xmi, "gw.json": graphwalker, "graphml": graphml,
    "puml": lambda graph: f"@startuml\n{arrows(graph)}@enduml\n",
    "mmd": lambda graph: f"stateDiagram-v2\n{arrows(graph)}",
    "md": lambda graph: f"# M\n\n```mermaid\nstateDiagram-v2\n{arrows(graph)}```\n",
    "many.lines": lambda graph: walks(graph, 10),
    "long.lines": lambda graph: walks(graph, len(graph)),
}


def variables(size: int) -> str:
    """One step reads and writes them all."""
    return ("statechart M { input e;\n" + each(f"var v{n}: 0..1;" for n in range(size // 4))
            + "initial state s { on e {\n" + each(f"v{n} = 1 - v{n};" for n in range(size // 4))
            + "} } }")


def regions(size: int) -> str:
    return "statechart M { input e; initial parallel All {\n" + each(
        f"state r{n} {{ initial state a{n} {{ on e -> b{n}; }} state b{n} {{ on e -> a{n}; }} }}"
        for n in range(size // 4)) + "} }"


def towers(size: int) -> str:
    """A ring of states that are each nested 50 deep."""
    count = size // 50
    return "statechart M { input e;\n" + each(
        f"{'' if n else 'initial '}state t{n} {{"
        + each(f"initial state t{n}x{level} {{" for level in range(49))
        + f"on e -> t{(n + 1) % count};" + "}" * 50 for n in range(count)) + "}"


def guards(size: int) -> str:
    return "statechart M { input e(x: 0..3); var v: bool;\n" + each(
        f"{'' if n else 'initial '}state s{n} {{ on e(x) [x > 1 && !v] -> s{(n + 1) % (size // 4)};"
        " on e(x) [else] { v = !v; } }" for n in range(size // 4)) + "}"


def signatures(size: int) -> str:
    """Each input has a type of its own."""
    return "statechart M { input e;\n" + each(
        f"record T{n} {{ a: bool }} input i{n}(x: T{n});" for n in range(size // 4)
    ) + "initial state s { on e { } } }"


def locals_in_one_block(size: int) -> str:
    return ("statechart M { input e; var first: 0..1; initial state s { on e {\n" + each(
        f"var v{n}: 0..1 = first; v{n} = 1 - v{n};" for n in range(size // 4)) + "} } }")


def targets(size: int) -> str:
    """One transition enters every region."""
    count = size // 4
    return ("statechart M { input e; initial state s { on e -> "
            + ", ".join(f"b{n}" for n in range(count))
            + "; } parallel All { on e -> s;\n"
            + each(f"state r{n} {{ initial state a{n}; state b{n}; }}" for n in range(count))
            + "} }")


def fields(size: int) -> str:
    """Each field of one record is given a value of its own from one enumeration."""
    numbers = range(size // 4)
    return ("statechart M { input e; var r: R;\n"
            + "enum E {" + each(f"c{n}," for n in numbers) + "}\n"
            + "record R {" + each(f"f{n}: E," for n in numbers) + "}\n"
            + "initial state s { on e {" + each(f"r.f{n} = E.c{n};" for n in numbers) + "} } }")


def interactions(size: int) -> str:
    """One channel has an interaction for each transition."""
    numbers = range(size // 4)
    return ("specification M systemactivity;\nchannel C(a, b); by a:\n"
            + each(f"m{n};" for n in numbers) + "ip p: C(b) individual queue;\ntrans\n"
            + each(f"when p.m{n} begin end;" for n in numbers) + "end.")


CHARTS = {"variables": variables, "regions": regions, "towers": towers, "guards": guards,
          "signatures": signatures, "locals": locals_in_one_block, "targets": targets,
          "fields": fields}


def completions(size: int) -> str:
    """Guarded arrows without triggers lead from a composite state to each state inside it."""
    return ("[*] --> All\nstate All {\n[*] --> s0\n"
            + each(f"state s{n}" for n in range(size // 2)) + "}\n"
            + each(f"All --> s{n} : [level == {n}]" for n in range(size // 2)))


def branches(size: int) -> str:
    """A fork into every region, and a join out of them."""
    numbers = range(size // 4)
    return ("[*] --> s\nstate f <<fork>>\nstate j <<join>>\ns --> f : e\nj --> s\nstate All {\n"
            + "--\n".join(f"state a{n}\n" for n in numbers) + "}\n"
            + each(f"f --> a{n}\na{n} --> j" for n in numbers))


DIAGRAMS = {"completions": completions, "branches": branches}


def random_rows(tests: int, requirements: int, length: int) -> Rows:
    dice = random.Random(1)
    return [sorted({test % requirements, *dice.sample(range(requirements), length)})
            for test in range(tests)]


MATRICES: dict[str, Callable[[int], Rows]] = {
    "tall": lambda size: random_rows(size, 100, 10),
    "broad": lambda size: random_rows(100, size, size // 10),
    "sparse": lambda size: random_rows(size, size, 10),
}


def columns(rows: Rows) -> Rows:
    found: Rows = [[] for _ in range(max(row[-1] for row in rows) + 1)]
    for test, row in enumerate(rows):
        for requirement in row:
            found[requirement].append(test)
    return found


def counted(numbers: list[int]) -> str:
    return f"{len(numbers)} " + " ".join(str(number + 1) for number in numbers)


def table(rows: Rows) -> str:
    width = range(len(columns(rows)))
    return each([",".join(["test", *(f"r{n}" for n in width)])] + [
        f"t{test}," + ",".join("01"[n in row] for n in width)
        for test, row in enumerate(set(row) for row in rows)])


def coveragepy(rows: Rows) -> str:
    contexts = {n + 1: [f"t{test}|run" for test in tests] for n, tests in enumerate(columns(rows))}
    return json.dumps({"files": {"a.py": {"executed_lines": list(contexts), "contexts": contexts}}})


def stryker(rows: Rows) -> str:
    mutants = [{"id": n, "location": {"start": {"line": n}}, "killedBy": tests}
               for n, tests in enumerate(columns(rows))]
    tests = [{"id": test, "name": f"t{test}"} for test in range(len(rows))]
    return json.dumps({"files": {"a.js": {"mutants": mutants}},
                       "testFiles": {"t.js": {"tests": tests}}})


MATRIX_FORMATS: dict[str, Callable[[Rows], str]] = {
    "lines": lambda rows: each(
        f"M.t{test}: " + " ".join(f"r{n}" for n in row) for test, row in enumerate(rows)),
    "csv": table,
    "lcov": lambda rows: each(
        f"TN:t{test}\nSF:a.c\n" + each(f"DA:{n + 1},1" for n in row) + "end_of_record"
        for test, row in enumerate(rows)),
    "coveragepy": coveragepy,
    "pit": lambda rows: "<mutations>" + each(
        f"<mutation><mutatedClass>A</mutatedClass><lineNumber>{n}</lineNumber><killingTests>"
        + "|".join(f"t{test}" for test in tests) + "</killingTests></mutation>"
        for n, tests in enumerate(columns(rows))) + "</mutations>",
    "stryker": stryker,
    "orlib": lambda rows: each([f"{len(columns(rows))} {len(rows)}", "1 " * len(rows),
                                *map(counted, columns(rows))]),
    "rail": lambda rows: each([f"{len(columns(rows))} {len(rows)}",
                               *(f"1 {counted(row)}" for row in rows)]),
    "junit": lambda rows: "<testsuite>" + each(
        f'<testcase classname="M" name="t{test}" time="0.{test % 9 + 1}"/>'
        for test in range(len(rows))) + "</testsuite>",
}


def text_of(name: str, size: int) -> str | None:
    """None for a format that is not written here."""
    shape, _, form = name.partition(".")
    if shape in GRAPHS and form in GRAPH_FORMATS:
        return GRAPH_FORMATS[form](GRAPHS[shape](size))
    if shape in MATRICES:
        return MATRIX_FORMATS[form](MATRICES[shape](size))
    if name == "interactions.stl":
        return interactions(size)
    if shape in DIAGRAMS and form == "puml":
        return f"@startuml\n{DIAGRAMS[shape](size)}@enduml\n"
    if shape in CHARTS and form == "amb":
        return CHARTS[shape](size)
    if shape in CHARTS and form == "short.lines":
        return "e(2) e(0) e(0)\n" if shape == "guards" else "e e e\n"
    return None
