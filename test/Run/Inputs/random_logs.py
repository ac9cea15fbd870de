"""Judges random logs of Beacon.amb a millisecond at a time, and compares with `ambit validate`."""
import json
import random
import subprocess
import sys

MODEL = """statechart Beacon {
  input start, stop, guess(code: 0..39);
  output ready, code(value: 0..79), hit, miss, alarm, timeout;
  sensor hot: bool;
  var secret: 0..39;
  initial parallel Both {
    region Main {
      initial state Idle { on start -> Warming { secret = any; } }
      state Warming { after 3ms..7ms -> Quiet; on stop -> Idle; }
      state Quiet { after 4ms -> Armed { emit ready; } on stop -> Idle { emit code(2 * secret); } }
      state Armed {
        after 5ms..6ms -> Idle { emit timeout; }
        on guess(code) [code == secret] { emit hit; }
        on guess [else] { emit miss; }
        on stop -> Idle { emit code(2 * secret); }
      }
    }
    region Watch {
      initial state Cool { on start [hot] -> Hot; }
      state Hot { after 9ms -> Cool { emit alarm; } }
    }
  }
}
"""


def react(config, name, args):
    """Each outcome of an input, as (configuration, outputs). A timer is the time left on it."""
    main, left, secret, watch = config
    if name == "start":
        mains = [(main, left, secret)]
        if main == "Idle":
            mains = [("Warming", delay, value) for delay in range(3, 8) for value in range(40)]
        return [((*each, other), []) for each in mains for other in {watch, watch or 9}]
    if name == "stop" and main != "Idle":
        return [(("Idle", 0, secret, watch), [("code", [2 * secret])] * (main != "Warming"))]
    if name == "guess" and main == "Armed":
        return [(config, [("hit" if args[0] == secret else "miss", [])])]
    return [(config, [])]


def tick(config):
    main, left, secret, watch = config
    mains, outputs = [(main, max(left - 1, 0))], []
    if left == 1:
        mains, outputs = {"Warming": ([("Quiet", 4)], []),
                          "Quiet": ([("Armed", 5), ("Armed", 6)], [("ready", [])]),
                          "Armed": ([("Idle", 0)], [("timeout", [])])}[main]
    outputs = outputs + [("alarm", [])] * (watch == 1)
    return [((*each, secret, max(watch - 1, 0)), outputs) for each in mains]


def first_bad_line(log):
    """Possibilities are (configuration, outputs still to be logged)."""
    known, now = {(("Idle", 0, 0, 0), "[]")}, 0

    def advance(step):
        return {(after, json.dumps(outputs)) for config, due in known if due == "[]"
                for after, outputs in step(config)}

    for number, (time, kind, name, args) in enumerate(log, 1):
        for now in range(now + 1, time + 1):
            known = advance(tick)
        if kind == "input":
            known = advance(lambda config: react(config, name, args))
        else:
            known = {(config, json.dumps(json.loads(due)[1:])) for config, due in known
                     if json.loads(due)[:1] == [[name, args]]}
        if not known:
            return number
    return None


def record(rng):
    config, log = ("Idle", 0, 0, 0), []
    for now in range(1, 70):
        config, outputs = rng.choice(tick(config))
        log += [(now, "output", *each) for each in outputs]
        if rng.random() < 0.3:
            name = rng.choice(["start", "start", "guess", "guess", "guess", "stop"])
            args = [rng.choice([config[2], rng.randrange(40)])] * (name == "guess")
            config, outputs = rng.choice(react(config, name, args))
            log += [(now, "input", name, args), *((now, "output", *each) for each in outputs)]
    return log


def spoil(log, rng):
    outputs = [at for at, event in enumerate(log) if event[1] == "output"]
    at = rng.choice(outputs or [0])
    time, kind, name, args = log.pop(at)
    change = rng.choice(["time", "time", "value", "drop"])
    if change == "time":
        log.insert(at, (max(time + rng.choice([-2, -1, 1, 2]), 0), kind, name, args))
        log.sort(key=lambda event: event[0])
    elif change == "value":
        name = {"hit": "miss", "miss": "hit"}.get(name, name)
        log.insert(at, (time, kind, name, [(each + rng.choice([1, 2])) % 40 for each in args]))


def main(count):
    with open("Beacon.amb", "w") as file:
        file.write(MODEL)
    invalid = 0
    for seed in range(count):
        rng = random.Random(seed)
        log = record(rng)
        if seed % 4:
            spoil(log, rng)
        with open("random.log", "w") as file:
            for time, kind, name, args in log:
                print(json.dumps({"time_ms": time, kind: [{"name": name, "args": args}]}),
                      file=file)
        result = subprocess.run(
            ["ambit", "validate", "Beacon.amb", "--log", "random.log", "--format", "json",
             "--criterion", "all-states"], capture_output=True, text=True)
        expected = first_bad_line(log)
        given = json.loads(result.stdout).get("line")
        assert (result.returncode, given) == (int(expected is not None), expected), (
            seed, expected, result.stderr)
        invalid += expected is not None
    assert count // 4 < invalid < count * 3 // 4, invalid


main(int(sys.argv[1]))
