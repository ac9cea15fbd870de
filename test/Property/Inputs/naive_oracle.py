"""What the naive interpreter finds out about a statechart or an LTS."""
import collections

from charts import IMPORTED, IMPORTED_FILE
from naive import CUT_OFF, ERROR, ChartMachine
from naive_lts import LtsMachine, ReplyingLts
from reader import Lts, read
from replay import replay, replay_lts
from search import Exploration, difference, has_target, outcomes_along, random_run
from stimuli import run_text
from syntax import Parser
from temporal import Watcher

QUEUE_BOUND = 2
MOST_STEPS, STEPS_OF_A_GLANCE = 1500, 60
RUNS, TRIES_PER_RUN = 8, 25
MOST_SHORTEST_RUNS = 40


def machine_of(text, lts_machine):
    model = read(text.replace(f'import "{IMPORTED_FILE}";', IMPORTED))
    return lts_machine(model) if isinstance(model, Lts) else ChartMachine(model, QUEUE_BOUND)


def is_lively(text):
    """Little can be learnt from a model in which hardly anything happens."""
    graph = Exploration(machine_of(text, LtsMachine), STEPS_OF_A_GLANCE)
    return len({each for _, outcome in graph.outcomes() for each in outcome.fired}) > 1


class NaiveOracle:
    """`seen` has a run for each thing that can happen, such as ("fired", LINE)."""
    can_see_states = can_confirm = keeps_bounds = True
    can_see = ("error", "deadlock", "broken", "reached", "fired", "entered", "hidden", "no restart",
               "violated", "triggered", "settled")
    operator_groups = ["fsm", "fsm", "efsm", "efsm", "statechart", "statechart", "extensions",
                       "module", "interface", "slips", "slips"]
    mutated_part, most_mutants = (), 8

    def __init__(self, rng, model, trial):
        self.rng, self.machine = rng, machine_of(model.text, LtsMachine)
        self.is_lts = isinstance(self.machine, LtsMachine)
        self.replier = ReplyingLts(self.machine.model) if self.is_lts else self.machine
        trial.options = () if self.is_lts else ("--queue-bound", str(QUEUE_BOUND),
                                                *["--time-step", "1"] * (rng.random() < 0.2))
        self.has_unchecked_outputs = "(any)" in model.text
        self.reach = None if self.is_lts else model.predicate()
        self.goal = self.reach and Parser(self.reach).expression()
        self.graph = Exploration(self.machine, MOST_STEPS)
        self.random_runs = [random_run(self.machine, rng, TRIES_PER_RUN) for _ in range(RUNS)]
        self.seen, self.runs = {}, self.playable_runs()
        for outcome, run in self.distinct_outcomes().items():
            self.seen.update((fact, run_text(run)) for fact in self.facts(outcome)
                             if fact not in self.seen)
        self.watchers = {} if self.is_lts else {
            claim.name: Watcher(self.machine, claim) for claim in self.machine.model.properties}
        for watcher in self.watchers.values():
            self.watch(watcher)
        if not self.is_lts:
            self.forget_single_instances()
        for config in filter(self.is_deadlock, self.graph.steps):
            self.seen.setdefault(("deadlock",), run_text(self.graph.runs[config]))
        if (run := self.cannot_restart()) is not None:
            self.seen["no restart",] = run

    def watch(self, watcher):
        runs = watcher.explore(MOST_STEPS)
        for run in self.random_runs:
            for length, facts in enumerate(watcher.along(run)[1]):
                runs.update((fact, run[:length]) for fact in facts if fact not in runs)
        self.seen.update((fact, run_text(run)) for fact, run in runs.items())

    def forget_single_instances(self):
        """The instances of a component share their lines and names, by which claims are known."""
        outcomes, model = self.distinct_outcomes(), self.machine.model
        for each in set(model.transitions).difference(*(each.fired for each in outcomes)):
            self.seen.pop(("fired", each.line), None)
        for each in set(model.states).difference(*(each.entered for each in outcomes)):
            self.seen.pop(("entered", each.name), None)

    def playable_runs(self):
        """The random runs, and short ones that end in steps of every kind."""
        kinds = {(outcome.fired, tuple(name for name, _ in run[-1].inputs)): run
                 for run, outcome in reversed(list(self.graph.outcomes())) if run}
        short = self.rng.sample(list(kinds.values()), min(len(kinds), MOST_SHORTEST_RUNS))
        return [run for run in self.random_runs + short if run and all(
            has_target(outcome) for step in outcomes_along(self.machine, run) for outcome in step)]

    def distinct_outcomes(self):
        runs = {}
        for run, outcome in self.graph.outcomes():
            runs.setdefault(outcome, run)
        for run in self.random_runs:
            for length, outcomes in enumerate(outcomes_along(self.machine, run)):
                for outcome in outcomes:
                    runs.setdefault(outcome, run[:length])
        return runs

    def facts(self, outcome):
        if outcome.config == ERROR:
            yield ("error",)
        yield from (("fired", transition.line) for transition in outcome.fired)
        yield from (("entered", getattr(state, "name", state)) for state in outcome.entered)
        if outcome.hidden:
            yield ("hidden",)
        if has_target(outcome) and not self.is_lts:
            yield from self.facts_of_configuration(outcome.config)

    def facts_of_configuration(self, config):
        for name, condition in self.machine.model.invariants:
            if self.machine.satisfies(config, condition) is not True:
                yield "broken", name
        if self.machine.satisfies(config, self.goal) is True:
            yield ("reached",)

    def is_deadlock(self, config):
        return (self.machine.interface.is_narrow and not self.machine.deadlines(config)
                and not self.machine.is_proper_end(config)
                and all(outcome.config == config and not outcome.fired
                        for _, outcome in self.graph.steps[config]))

    def cannot_restart(self):
        """A run after which no run leads to the states and values of a start, or None."""
        sources = collections.defaultdict(list)
        for config, steps in self.graph.steps.items():
            for _, outcome in steps:
                sources[outcome.config].append(config)
        starts = {self.machine.visible(each.config) for each in self.machine.start()
                  if has_target(each)}
        restartable = [each for each in self.graph.runs if self.machine.visible(each) in starts]
        for config in restartable:
            restartable += set(sources[config]).difference(restartable)
        return next((run_text(run) for config, run in self.graph.runs.items()
                     if self.graph.is_complete and config not in restartable), None)

    def lines(self):
        return [run_text(run) for run in self.runs]

    def replay(self, suite):
        for test in suite["tests"]:
            (replay_lts if self.is_lts else replay)(self.machine, test)

    def confirm_simulation(self, suite):
        for test, run in zip(suite["tests"], self.runs, strict=True):
            if self.is_lts:
                replay_lts(self.machine, test)
            else:
                replay(self.machine, test, run)

    def confirm_witness(self, fact, witness):
        run = self.machine.interface.run_of_line(" ".join(witness))
        return self.is_cut_off(run) or any(
            fact in self.facts(each) for each in outcomes_along(self.machine, run)[-1])

    def is_cut_off(self, run):
        """Whether the run may pass a bound, or a limit of the interpreter."""
        return any(each.config == CUT_OFF for step in outcomes_along(self.machine, run)
                   for each in step)

    def confirm_violation(self, name, witness, loop):
        run, watcher = self.machine.interface.run_of_line(" ".join(witness)), self.watchers[name]
        if self.is_cut_off(run):
            return True
        if loop is not None:
            return watcher.is_liveness and watcher.repeats_for_ever(run[:loop], run[loop:])
        return ("violated", name) in watcher.along(run)[1][-1]

    def shown_by_tests(self, suite):
        """What the tests may show of the properties, or None if that is not known."""
        runs = [self.machine.interface.run_of_test(test) for test in suite["tests"]]
        if any(map(self.is_cut_off, runs)):
            return None
        return {fact for watcher in self.watchers.values() for run in runs
                for facts in watcher.along(run)[1] for fact in facts}

    def difference(self, text, sees_states):
        other = machine_of(text, ReplyingLts)
        # An implementation gets whatever the model's tester sends.
        for state in () if self.is_lts else other.model.states:
            state.assumptions = []
        run = difference(self.replier, other, sees_states, self.random_runs)
        return None if run is None else run_text(run)
