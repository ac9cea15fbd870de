"""naive.py COUNT: judges the mutants of random models in the plainest way, and compares verdicts.

Each mutant is printed, parsed again and explored. Its whole graph is then compared with the
model's by a subset construction, and each killing test is replayed on both.
"""
import json
import random
import re
import subprocess
import sys
from collections import defaultdict

INPUTS = ["a", "b", "c(0)", "c(1)"]


def ambit(text, *words):
    result = subprocess.run(["ambit", words[0], "-", *words[1:]], input=text, text=True,
                            capture_output=True)
    return result.stdout, result.returncode


def mealy(rng):
    lines = ["lts M {", "input a, b; output p, q;", "initial s0;"]
    for source in range(3):
        for name in "ab":
            for _ in range(rng.choice([0, 1, 1, 1, 2])):
                lines.append(f"s{source} -> s{rng.randrange(3)} : ?{name} / !{rng.choice('pq')};")
    return "\n".join(lines + ["}"])


def chart(rng):
    lines = ["statechart M {", "input a, b, c(n: 0..1); output p, q(n: 0..1);", "var x: 0..1;"]
    for source in range(2):
        lines.append(f"{'initial ' * (source == 0)}state s{source} {{")
        for name in rng.sample(["a", "b", "c(n)"], 2):
            value = rng.choice(["x", "1 - x"] + ["n"] * (name == "c(n)"))
            guard = rng.choice(["", f"[{value} == 1]", f"[x < 1 || {value} != 0]"])
            action = rng.choice(["emit p;", f"emit q({value});", f"x = {value}; emit p;",
                                 f"either {{ emit p; }} or {{ x = {value}; }}"])
            lines.append(f"on {name} {guard} -> s{rng.randrange(2)} {{ {action} }}")
        lines.append("}")
    return "\n".join(lines + ["}"])


def without_arguments(text):
    """Makes each value of c's argument an input of its own, since arcs merge values."""
    text = text.replace("input c(n: 0..1);", "input c0; input c1;")

    def both(match):
        return "".join(re.sub(r"\bn\b", str(n), match[0].replace("c(n)", f"c{n}"))
                       .replace("on c ", f"on c{n} ").replace("or c ", f"or c{n} ") + "\n"
                       for n in range(2))
    transition = r"^( *)on [^\n]*\bc\b(?:[^\n]*\{\n(?:.*\n)*?\1\}|[^\n]*)\n"
    return re.sub(transition, both, text, flags=re.M)


class Machine:
    def __init__(self, text):
        graph, self.status = ambit(without_arguments(text), "explore", "--format", "aut")
        self.start = re.match(r"des \((\d+)", graph)[1]
        self.arcs = defaultdict(set)
        for source, label, target in re.findall(r'\((\d+), "(.*)", (\d+)\)', graph):
            stimulus, _, reply = label.partition(" / ")
            self.arcs[source, stimulus].add((reply, target))

    def answers(self, states, stimulus):
        found = defaultdict(set)
        for state in states:
            for reply, target in self.arcs[state, re.sub(r"[()]", "", stimulus)] or {("", state)}:
                found[reply].add(target)
        return {reply: frozenset(targets) for reply, targets in found.items()}


def step(model, mutant, pairs, stimulus):
    """The next pairs, and whether the mutant has an answer too many or too few."""
    after, kills, narrows = set(), False, False
    for ours, theirs in pairs:
        allowed, given = model.answers(ours, stimulus), mutant.answers(theirs, stimulus)
        kills |= bool(given.keys() - allowed.keys())
        narrows |= bool(allowed.keys() - given.keys())
        after |= {(allowed[reply], given[reply]) for reply in given.keys() & allowed.keys()}
    return after, kills, narrows


def first_pairs(model, mutant):
    return {(frozenset([model.start]), frozenset([mutant.start]))}


def verdict(model, mutant):
    """With the length of a shortest killing test."""
    level = first_pairs(model, mutant)
    seen, result, length = set(level), "equivalent", 0
    while level:
        length += 1
        outcomes = [step(model, mutant, level, stimulus) for stimulus in INPUTS]
        if any(kills for _, kills, _ in outcomes):
            return "killed", length
        if any(narrows for _, _, narrows in outcomes):
            result = "narrowed"
        level = set().union(*(after for after, _, _ in outcomes)) - seen
        seen |= level
    return result, None


def kills(model, mutant, stimuli):
    pairs = first_pairs(model, mutant)
    for stimulus in stimuli:
        pairs, killed, _ = step(model, mutant, pairs, stimulus)
        if killed:
            return True
    return False


def check(text, seed):
    # Without an event, a transition of an LTS is no longer a step of a Mealy machine, and the
    # graph does not show what a statechart emits at the start.
    options = ["--operators", "default-state-change,arc-missing,event-swap,target-swap,"
               "action-missing,action-swap,state-missing,state-extra,efsm",
               "--sample", "40", "--seed", str(seed)]
    report, _ = ambit(text, "mutate", "--format", "json", "--killing-suite", "kill.lines", *options)
    printed, _ = ambit(text, "mutate", "--show", "all", *options)
    texts = dict(re.findall(r"// mutant (\S+)\n(.*?\n\})\n", printed, re.S))
    suite = [line.split()[1:] for line in open("kill.lines")]
    model, compared = Machine(ambit(text, "convert")[0]), defaultdict(int)
    for entry in json.loads(report)["mutants"]:
        mutant = Machine(texts[entry["id"]] + "\n")
        if mutant.status == 1:
            assert entry["verdict"] == "killed", entry
            continue
        assert mutant.status == 0, texts[entry["id"]]
        expected = verdict(model, mutant)
        assert (entry["verdict"], entry.get("steps")) == expected, (text, entry, expected)
        if expected[0] == "killed":
            assert kills(model, mutant, entry["test"].split()), (text, entry)
            assert any(kills(model, mutant, test) for test in suite), (text, entry, suite)
        compared[expected[0]] += 1
    return compared


if __name__ == "__main__":
    verdicts = set()
    for number in range(int(sys.argv[1])):
        verdicts |= check((mealy if number % 2 else chart)(random.Random(number)), number).keys()
    assert verdicts == {"killed", "narrowed", "equivalent"}, verdicts
