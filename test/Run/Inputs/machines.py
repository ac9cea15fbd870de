"""Random machines with output steps and silent choices, and an implementation that shares no code
with Ambit. A faithful one never fails; one with a wrong output always does, by a shortest test."""
import json
import random
import subprocess
import sys


def machine(seed):
    """{state: {input: [(outputs, target)]}}. Odd seeds are nondeterministic."""
    rng = random.Random(seed)
    size = rng.randint(2, 7)
    return {state: {name: [(rng.choices("xyz", k=rng.randint(0, 2)), rng.randrange(size))
                           for _ in range(rng.randint(1, 1 + seed % 2))]
                    for name in rng.sample("abc", rng.randint(1, 3))}
            for state in range(size)}


def model(table):
    lines = ["lts M { initial s0; output x, y, z;"]
    for state, row in table.items():
        for name, choices in row.items():
            for number, (outputs, target) in enumerate(choices):
                chain = [f"s{state}_{name}{number}_{at}" for at in range(len(outputs))]
                lines += [f"{a} -> {b} : {label};" for a, b, label in zip(
                    [f"s{state}", *chain], [*chain, f"s{target}"],
                    [f"?{name}", *(f"!{output}" for output in outputs)])]
    return "\n".join(lines) + "}"


def implement(table, broken):
    rng, state = random.Random(0), 0
    for line in sys.stdin:
        outputs = []
        state = 0 if "reset" in line else state
        for message in json.loads(line).get("input", []):
            is_broken = [str(state), message["name"]] == broken
            outputs, state = rng.choice(table[state].get(message["name"], [([], state)]))
            outputs = ["wrong"] if is_broken else outputs
        print(json.dumps({"output": [{"name": name} for name in outputs]}), flush=True)


def run(seed, *options, broken=()):
    done = subprocess.run(["ambit", "run", "m.amb", "--format=json", "--save=/dev/null", *options,
                           "--", sys.executable, "-S", __file__, str(seed), *broken],
                          stdout=subprocess.PIPE)
    return json.loads(done.stdout)


def check(seed):
    table = machine(seed)
    with open("m.amb", "w") as file:
        file.write(model(table))
    online = run(seed, "--retries=60")["summary"]
    assert online["failed"] == online["missed"] == 0 and online["complete"], (seed, online)
    subprocess.run(["ambit", "generate", "m.amb", "-o", "s.json"], check=True, capture_output=True)
    assert run(seed, "--suite=s.json")["summary"]["failed"] == 0, seed
    if seed % 2 == 1:
        return
    depth = {0: 0}
    for state in (order := [0]):
        for ((_, target),) in table[state].values():
            if target not in depth:
                depth[target] = depth[state] + 1
                order.append(target)
    broken = [str(order[-1]), min(table[order[-1]])]
    for options in (["--suite=s.json"], []):
        failure = next(test for test in run(seed, *options, broken=broken)["tests"]
                       if test["verdict"] == "fail")
        inputs = failure["reproduction"]["inputs"].split()
        assert len(inputs) == depth[order[-1]] + 1, (seed, failure)


if len(sys.argv) > 1:
    implement(machine(int(sys.argv[1])), sys.argv[2:])
else:
    for each in range(30):
        check(each)
