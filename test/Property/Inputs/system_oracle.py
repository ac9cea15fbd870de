"""What random runs through `ambit simulate` show of a system of modules."""
import itertools
import json
import re

from stimuli import Interface, Stimulus, random_wait, run_text
from systems import REQUESTS
from trial import MODEL, NO_SEARCH

RUNS, STEPS_PER_RUN = 16, 40
MOST_REPAIRS = 5
DELAYS = [1, 2, 3, 4]
REFUSAL = re.compile(r"test r(\d+), step (\d+): (.*) \[(?:invalid-test|bad-step)\]")
BREACH = re.compile(r"test r(\d+), .*\[invariant\]\n.*\| invariant (\w+)")
PAST_A_LIMIT = re.compile(r"bound|limit|too many")
SCRATCH_RUNS, SCRATCH_SUITE = "scratch.lines", "scratch.json"


def steps_of(name, types):
    return [each for each in Interface({name: types}).every_stimulus(()) if each.inputs]


def can_be_given(step, words):
    """Whether a system with these words has the step's transitions, and takes them together."""
    return all(each["name"] in words for each in step["input"]) and (
        len(step["input"]) < 2 or not words.isdisjoint({"process", "systemprocess"}))


def refusals_in(test):
    """A tester sees that a transition is refused, but not whether a wait moved a timer."""
    return ["ignored" in step and "wait_ms" not in step for step in test["steps"]]


class SystemOracle:
    """`seen` has a run for each thing that can happen, such as ("fired", LINE)."""
    can_see_states = can_confirm = False
    operator_groups = ["module", "module", "interface", "structure", "structure", "extensions",
                       "fsm", "efsm", "slips"]
    reach, most_mutants, watchers = None, 3, ()

    def __init__(self, rng, system, trial):
        self.rng, self.system, self.trial, self.seen = rng, system, trial, {}
        self.is_timed = system.is_cut or rng.random() < 0.4
        # `simulate` lets the queues of chosen modules grow past their bounds.
        self.keeps_bounds = not system.is_cut
        self.mutated_part = ["--in", "FrontBody,BackBody"] * system.is_cut
        self.takes_sets = "processes" in system.features and not system.is_cut
        trial.options = self.choose_options()
        self.menus = self.stimuli_by_sender()
        # After all inputs have been ignored in turn, nothing can happen any more.
        self.sweep = [] if self.is_timed or self.takes_sets else [
            step for menu in self.menus for steps in menu for step in steps]
        self.can_see = ("error", "broken", "fired", "entered") + ("deadlock",) * bool(self.sweep)
        runs = [[self.random_stimulus() for _ in range(STEPS_PER_RUN * len(self.menus))]
                + self.sweep for _ in range(RUNS)]
        self.runs = self.playable(runs)
        self.tests = self.observe()

    def choose_options(self):
        if self.system.is_cut:
            return "--components", "front" if self.system.is_nested else "front,back"
        return ("--queue-bound", "1", *["--timed"] * self.is_timed,
                *["--merge-dead-variables"] * (self.rng.random() < 0.3))

    def stimuli_by_sender(self):
        if self.system.is_cut:
            port = "env" if self.system.is_nested else "front.env"
            return [[steps_of(f"{port}.{name}", types) for name, types in REQUESTS.items()]]
        return [[steps_of(f"{instance}.{name}", types) for name, types in transitions.items()]
                for instance, transitions in self.system.firings.items()]

    def random_stimulus(self):
        rng = self.rng
        if self.is_timed and rng.random() < (0.6 if self.system.is_cut else 0.25):
            return Stimulus(wait=random_wait(rng, DELAYS))
        if rng.random() < 0.02:
            return Stimulus()
        menus = rng.sample(self.menus, rng.randint(1, len(self.menus)) if self.takes_sets else 1)
        return Stimulus(tuple(rng.choice(rng.choice(menu)).inputs[0] for menu in menus))

    def simulate(self, runs):
        text = "".join(f"r{number}: {run_text(run)}\n" for number, run in enumerate(runs))
        return self.trial.run("simulate", "--suite", self.trial.write(SCRATCH_RUNS, text),
                              "--format", "json", statuses=(0, 1, 2))

    def playable(self, runs):
        """The runs without their steps that are errors or pass a bound."""
        for repairs in itertools.count():
            result = self.simulate(runs)
            if not (refusals := REFUSAL.findall(result.stderr)):
                assert result.returncode != 2, result.stderr
                return [run for run in runs if run]
            for number, step, reason in refusals:
                run, step = runs[int(number)], int(step)
                if not PAST_A_LIMIT.search(reason):
                    self.seen.setdefault(("error",), run_text(run[:step]))
                if step == 0:
                    return []
                del run[step - 1:step if repairs < MOST_REPAIRS else None]

    def observe(self):
        if not self.runs:
            return []
        result = self.simulate(self.runs)
        tests, lines = json.loads(result.stdout)["tests"], self.lines()
        for number, name in BREACH.findall(result.stderr):
            self.seen["broken", name] = lines[int(number)]
        for test, run, line in zip(tests, self.runs, lines):
            steps = test["steps"]
            if (self.sweep and run[-len(self.sweep):] == self.sweep
                    and all("ignored" in step for step in steps[-len(self.sweep):])
                    and not self.may_end(steps[-1]["states"])):
                self.seen["deadlock",] = line
            for state in test["initial"] + [name for step in steps for name in step["states"]]:
                self.seen.setdefault(("entered", state.split(".")[-1]), line)
        score = self.trial.json("coverage", "--suite", SCRATCH_RUNS, "--trace", *NO_SEARCH)
        for each in score["criteria"][0]["listed"]:
            if each["tests"]:
                self.seen["fired", each["line"]] = lines[int(each["tests"][0][1:])]
        return tests

    def may_end(self, states):
        return "final" in self.system.features and not any(
            name.endswith(("A", "B", "Z")) for name in states)

    def lines(self):
        return [run_text(run) for run in self.runs]

    def simulate_tests(self, tests, model):
        suite = json.dumps({"format": "ambit-suite", "version": 1, "tests": tests})
        return self.trial.run("simulate", "--suite", self.trial.write(SCRATCH_SUITE, suite),
                              "--format", "json", model=model, statuses=(0, 1, 2))

    def replay(self, suite):
        if suite["tests"]:
            result = self.simulate_tests(suite["tests"], MODEL)
            assert result.returncode != 2, f"the suite does not replay: {result.stderr}"

    confirm_simulation = replay

    def may_kill(self, step):
        """A stimulus kills no mutant if another of its outcomes may be an error or pass a bound."""
        return "anything_allowed" not in step and not (
            self.keeps_bounds and any(step.get("also_allowed", ())))

    def as_seen(self, test, words):
        """With stimuli and replies only, and without ignored steps that would be bad input."""
        steps = [{key: step[key] for key in ("input", "wait_ms", "output", "ignored")
                  if key in step} for step in itertools.takewhile(self.may_kill, test["steps"])
                 if "ignored" not in step or can_be_given(step, words)]
        return {"id": test["id"], "initial_output": test["initial_output"], "steps": steps}

    def difference(self, text, _):
        """A run whose replies the model can give and the other cannot, or None."""
        if not self.tests:
            return None
        tests = [self.as_seen(test, set(re.findall(r"\w+", text))) for test in self.tests]
        result = self.simulate_tests(tests, self.trial.write("other.amb", text))
        refusals = REFUSAL.findall(result.stderr)
        assert refusals or result.returncode != 2, result.stderr
        told = [number for number, _, reason in refusals if not PAST_A_LIMIT.search(reason)]
        if not refusals and not self.system.is_cut:
            told = [number for number, replayed in enumerate(json.loads(result.stdout)["tests"])
                    if refusals_in(replayed) != refusals_in(tests[number])]
        return run_text(self.runs[int(told[0])]) if told else None
