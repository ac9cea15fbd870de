"""All that `simulate` accepts, from a model's declarations alone, and its notation."""
import collections
import itertools
import json
import re

from values import OpaqueType, all_values, from_json, is_wide, nearest_to_zero, to_text

# Inputs are pairs of a name and arguments, and sensors pairs of a name and a value.
Stimulus = collections.namedtuple("Stimulus", "inputs sensors wait", defaults=((), (), None))
WORD = re.compile(r'(?:"[^"]*"|\([^)]*\)|\S)+')
MESSAGE = re.compile(r'((?:"[^"]*"|[^+(])+)(?:\(([^)]*)\))?')


def quoted(name):
    return f'"{name}"' if " " in name else name


def stimulus_text(stimulus):
    words = [f"@set({quoted(name)}={to_text(value)})" for name, value in stimulus.sensors]
    inputs = [quoted(name) + (f"({', '.join(map(to_text, arguments))})" if arguments else "")
              for name, arguments in stimulus.inputs]
    wait = stimulus.wait is not None and f"@wait({stimulus.wait}ms)"
    return " ".join(words + [wait or "+".join(inputs) or "@step"])


def run_text(run):
    return " ".join(map(stimulus_text, run))


def json_values(text):
    """Values of a line as they are in JSON, where names are quoted."""
    def quote(word):
        return word[0] if word[0][0] == '"' or word[0] in ("true", "false") else f'"{word[0]}"'
    text = re.sub(r"\b0x\w+", lambda number: str(int(number[0], 0)), text)
    text = re.sub(r"\$(\d+)", r"{ref: \1}", text)
    return json.loads("[" + re.sub(r'"[^"]*"|[A-Za-z]\w*', quote, text) + "]")


def message_name(message):
    return ".".join(filter(None, (message.get("port"), message["name"])))


class Interface:
    """The types of a model's inputs and sensors, and the numbers that its text mentions."""

    def __init__(self, inputs, sensors=(), takes_sets=False, numbers=()):
        self.inputs, self.sensors, self.takes_sets = inputs, dict(sensors), takes_sets
        self.landmarks = sorted({near for number in numbers for near in (number, number + 1)})
        self.is_narrow = not any(is_wide(kind) or isinstance(kind, OpaqueType) for kind in
                                 itertools.chain(self.sensors.values(), *inputs.values()))
        self.initial_sensors = {name: nearest_to_zero(kind) for name, kind in self.sensors.items()}

    def input_sets(self):
        sizes = range(len(self.inputs) + 1 if self.takes_sets else 2)
        return [names for size in sizes for names in itertools.combinations(self.inputs, size)]

    def values(self, kind):
        return [each for each in self.landmarks if each in kind] if is_wide(kind) else (
            all_values(kind))

    def random_stimulus(self, rng, deadlines):
        def value(kind):
            return rng.choice(kind if is_wide(kind) and rng.random() < 0.6 else self.values(kind))

        sensors = tuple((name, value(kind)) for name, kind in self.sensors.items())
        if rng.random() < (0.45 if deadlines else 0.05):
            return Stimulus((), sensors, random_wait(rng, deadlines))
        return Stimulus(tuple((name, tuple(map(value, self.inputs[name])))
                              for name in rng.choice(self.input_sets())), sensors)

    def every_stimulus(self, waits):
        """Of a wide range it takes only the landmarks."""
        def messages(name):
            return [(name, arguments) for arguments in
                    itertools.product(*map(self.values, self.inputs[name]))]

        steps = [Stimulus(inputs) for names in self.input_sets()
                 for inputs in itertools.product(*map(messages, names))]
        steps += [Stimulus(wait=wait) for wait in waits]
        return [step._replace(sensors=tuple(zip(self.sensors, values)))
                for values in itertools.product(*map(self.values, self.sensors.values()))
                for step in steps]

    def message(self, name, arguments):
        return name, tuple(map(from_json, arguments, self.inputs[name]))

    def run_of_test(self, test):
        sensors, run = dict(self.initial_sensors), []
        for step in test["steps"]:
            sensors.update({name: from_json(value, self.sensors[name])
                            for name, value in step.get("set", {}).items()})
            inputs = tuple(self.message(message_name(each), each["args"]) for each in step["input"])
            if not inputs and step.get("precondition") in self.inputs:
                inputs = ((step["precondition"], ()),)
            run.append(Stimulus(inputs, tuple(sensors.items()), step.get("wait_ms")))
        return run

    def run_of_line(self, line):
        sensors, run = dict(self.initial_sensors), []
        for word in WORD.findall(line):
            if setting := re.fullmatch(r'@set\("?(.*?)"?=(.*)\)', word):
                name, (value,) = setting[1], json_values(setting[2])
                sensors[name] = from_json(value, self.sensors[name])
                continue
            wait = re.fullmatch(r"@wait\((\d+)ms\)", word)
            inputs = tuple(self.message(name.replace('"', ""), json_values(arguments))
                           for name, arguments in MESSAGE.findall(word) if word[0] not in "@!")
            run.append(Stimulus(inputs, tuple(sensors.items()), wait and int(wait[1])))
        return run


def random_wait(rng, deadlines):
    """Short, partial, around a deadline, or across several."""
    deadline = rng.choice(deadlines or [3])
    return max(0, rng.choice([1, rng.randint(0, deadline), deadline - 1, deadline, deadline,
                              deadline + 1, deadline + rng.randint(1, 2 * deadline + 2)]))
