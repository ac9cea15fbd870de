"""Tests what Ambit claims about one model against what an oracle has seen of it."""
import collections
import itertools
import json
import re

from trial import NO_SEARCH

# What a run must show to refute each property, and to confirm each finding.
HOLDS = {"no deadlock": "deadlock", "no run-time error": "error",
         "no transition hides another": "hidden", "reinitiable": "no restart"}
SIMPLE_CRITERIA = "all-transitions,all-states"
FURTHER_CRITERIA = [
    "all-requirements", "all-transition-pairs", "predicate", "mcdc", "mcdc", "combinatorial",
    "all-transitions:mcdc", "all-transition-pairs:predicate", "boundary-values", "robustness",
    "all-transition-pairs:robustness", "all-defs", "all-def-use-pairs", "all-uses",
    "serial-chains", "parallel-chains", "all-branches", "all-values", "all-values", "deadlines"]
GRAPH_CRITERIA = ["all-configurations", "all-arcs", "all-broadcasts", "all-history-configurations"]
# The more mutants a group of operators makes, the smaller is the share that is judged.
SHARDS = {"fsm": 1, "efsm": 4, "statechart": 1, "module": 8, "interface": 3, "structure": 1,
          "extensions": 1, "slips": 3}
PASSES = ["fold-constants", "remove-unreachable-states", "remove-unused-declarations"]
# The oracles see only what some instance of a body does.
ONE_INSTANCE = re.compile(r", in (a later )?instance")
SETTLING = re.compile(r"property (\w+): ([^,]+)(?:, then (?!.* is barred).*)?")
RUNS, SUITE, KILLING_SUITE = "runs.lines", "suite.json", "killing.json"


class Checks:
    """Each check raises AssertionError at a fault. It adds to `counts` and `operators`."""

    def __init__(self, rng, trial, oracle, counts, operators):
        self.rng, self.trial, self.oracle, self.counts = rng, trial, oracle, counts
        self.operators = operators
        lines = oracle.lines()
        counts["runs"] += len(lines)
        trial.write(RUNS, "".join(f"r{number}: {line}\n" for number, line in enumerate(lines)))
        self.has_runs = bool(lines)

    def all(self):
        return [self.simulation, self.properties, self.requirements, self.mutants, self.passes,
                self.printing] + [self.exercises] * bool(self.oracle.watchers)

    def search_options(self):
        """A search that is cut short must leave its questions open, or prove them otherwise."""
        return self.rng.choice(3 * [["--max-configurations", "3000"]] + [
            ["--max-configurations", "4"], ["--max-configurations", "1000", "--engines", "guided"],
            ["--engines", "bounded,inductive,slicing"]])

    def is_in_scope(self, is_within_bounds):
        """A run that may have passed a bound refutes no claim that holds within the bounds."""
        return self.oracle.keeps_bounds or not is_within_bounds

    def deny(self, kind, claim, fact):
        self.counts[kind] += fact[0] in self.oracle.can_see
        assert fact not in self.oracle.seen, (
            f"Ambit claims that {claim}, but see the run '{self.oracle.seen[fact]}'")

    def simulation(self):
        if self.has_runs:
            suite = self.trial.json("simulate", "--suite", RUNS)
            self.oracle.confirm_simulation(suite)

    def properties(self):
        reach = ["--reach", self.oracle.reach] if self.oracle.reach else []
        report = self.trial.json("check", *reach, *self.search_options())
        if not self.is_in_scope(report.get("cut_off")):
            return
        for each in report["properties"]:
            name, words = each["name"], each["name"].split()
            if each["verdict"] == "holds" and name in HOLDS:
                self.deny("properties that hold", f"'{name}' holds", (HOLDS[name],))
            elif each["verdict"] == "holds" and words[0] == "invariant":
                self.deny("invariants that hold", f"{name} holds", ("broken", words[1]))
            elif each["verdict"] == "holds" and words[0] == "property":
                self.deny("temporal properties that hold", f"{name} holds", ("violated", words[1]))
            elif each["verdict"] == "violated" and words[0] == "reaches":
                self.deny("unreachable predicates", f"no run {name}", ("reached",))
            elif "witness" in each and words[0] == "reaches":
                self.confirm(name, ("reached",), each["witness"])
        for finding in report["findings"]:
            self.finding(**finding)

    def finding(self, name, message, line=0, witness=None, loop=None, **_):
        subject = message.split()[1].split(".")[-1]
        if name == "dead-transition":
            self.deny("dead transitions", message, ("fired", line))
        elif name == "dead-state":
            self.deny("dead states", message, ("entered", subject))
        elif name == "vacuous-property":
            self.deny("vacuous properties", message, ("triggered", subject))
        elif name == "property":
            self.counts["witnesses with a loop" if loop is not None else "violations"] += 1
            assert self.oracle.confirm_violation(subject, witness, loop), (
                f"{witness} does not show: {message}")
        elif witness is not None and (fact := {
                "invariant": ("broken", subject), "run-time-error": ("error",),
                "hidden-transition": ("hidden",)}.get(name)):
            self.confirm(message, fact, witness)

    def confirm(self, claim, fact, witness):
        if self.oracle.can_confirm:
            self.counts["witnesses"] += 1
            assert self.oracle.confirm_witness(fact, witness), f"{witness} does not show: {claim}"

    def generate(self, criteria, *options):
        """Returns the suite, or None if a criterion does not apply to the model."""
        result = self.trial.run("generate", "--criterion", criteria, *options, "--format", "json",
                                statuses=(0, 1, 2, 3))
        if result.returncode == 2:
            assert "[inapplicable]" in result.stderr, result.stderr
            return None
        self.trial.write(SUITE, result.stdout)
        return json.loads(result.stdout)

    def requirements(self):
        for criteria in [SIMPLE_CRITERIA, *self.rng.sample(FURTHER_CRITERIA + GRAPH_CRITERIA, 3)]:
            search, strategy = self.search_options(), self.rng.choice(["tour", "tour", "tree"])
            if suite := self.generate(criteria, "--strategy", strategy, *search):
                self.replays(suite)
                self.coverage_agrees(suite, criteria, search)
                if self.is_in_scope(suite["summary"].get("cut_off")):
                    self.infeasible_is_unmet(suite["summary"], criteria)

    def exercises(self):
        """Tests settle the triggers that they are said to, and violate what they are said to."""
        search = self.search_options()
        result = self.trial.run("generate", "--criterion", "all-properties", *search,
                                "--format", "json")
        suite = json.loads(result.stdout)
        self.trial.write(SUITE, result.stdout)
        self.replays(suite)
        self.coverage_agrees(suite, "all-properties", search)
        if not self.is_in_scope(suite["summary"].get("cut_off")):
            return
        self.infeasible_is_unmet(suite["summary"], "all-properties")
        shown, statuses = self.oracle.shown_by_tests(suite), {
            match.groups(): each["status"] for each in suite["summary"]["uncovered"]
            if (match := SETTLING.fullmatch(each["requirement"]))}
        for name, watcher in self.oracle.watchers.items():
            for event, _ in watcher.claim.trigger.patterns:
                fact, status = ("settled", name, event), statuses.get((name, event), "covered")
                if status == "infeasible" and not self.oracle.has_unchecked_outputs:
                    self.deny("infeasible requirements", f"{fact} is infeasible", fact)
                elif status == "covered" and shown is not None:
                    self.counts["triggers settled"] += 1
                    assert fact in shown, f"no test shows {fact}"
        for name in re.findall(r"step \d+: property (\w+) does not hold", result.stderr):
            assert shown is None or ("violated", name) in shown, f"no test violates {name}"

    def replays(self, suite):
        self.counts["suites replayed"] += 1
        self.oracle.replay(suite)

    def coverage_agrees(self, suite, criteria, search):
        summary = suite["summary"]
        # Where a step has too many outcomes to list, a test cannot name the one that it is for.
        if not suite["tests"] or "too many steps" in str(summary.get("limits")):
            return
        # The requirements on a graph are only as many as a search has had time to list.
        if criteria in GRAPH_CRITERIA and not summary["complete"]:
            return
        self.counts["scores compared"] += 1
        score = self.trial.json("coverage", "--suite", SUITE, "--criterion", criteria, *search)
        keys = ["requirements", "covered"]
        if not summary["unknown"] and not score["unknown"]:
            keys += ["missed", "infeasible"]
        for key in keys:
            assert summary[key] == score[key], (
                f"{key}: {summary[key]} by generate, and {score[key]} by coverage")

    def infeasible_is_unmet(self, summary, criteria):
        claims = [each for each in summary["uncovered"] if each["status"] == "infeasible"]
        for claim in claims:
            criterion, text = claim["criterion"], claim["requirement"]
            fact = {"all-transitions": ("fired", claim["line"]),
                    "all-states": ("entered", re.split("[ .]", text)[-1])}.get(criterion)
            if fact and not ONE_INSTANCE.search(text):
                self.deny("infeasible requirements", f"{text} is infeasible", fact)
        if criteria == SIMPLE_CRITERIA:
            claims = [each for each in claims if ONE_INSTANCE.search(each["requirement"])]
        if not claims or not self.has_runs:
            return
        self.counts["infeasible requirements"] += len(claims)
        score = self.trial.json("coverage", "--suite", RUNS, "--criterion", criteria, "--trace",
                                *NO_SEARCH)
        unmet, met = collections.Counter(), {}
        for part in score["criteria"]:
            for each in part["listed"]:
                key = part["criterion"], each["requirement"], each["line"]
                unmet[key] += not each["tests"]
                met.setdefault(key, []).extend(each["tests"])
        # Two requirements on one line may read alike.
        for key, count in collections.Counter((each["criterion"], each["requirement"], each["line"])
                                              for each in claims).items():
            assert count <= unmet[key], f"{key} is infeasible, but the runs {met[key]} meet it"

    def mutants(self):
        for group in self.rng.sample(self.oracle.operator_groups, 2):
            sees_states = self.oracle.can_see_states and self.rng.random() < 0.25
            shard = f"{self.rng.randint(1, SHARDS[group])}/{SHARDS[group]}"
            choice = ["--operators", group] + ["--mutate-routines"] * (self.rng.random() < 0.5)
            report = self.trial.json(
                "mutate", *choice, "--shard", shard, "--killing-suite", KILLING_SUITE,
                "--observe", "states" if sees_states else "outputs",
                "--mutant-steps", self.rng.choice(["3000", "3000", "3"]),
                "--max-configurations", "3000")
            self.replays(json.loads((self.trial.folder / KILLING_SUITE).read_text()))
            claims = [each for each in report["mutants"] if each.get("verdict") == "equivalent"]
            if claims and self.is_in_scope(report["within_bounds"]):
                self.equivalent_is_alike(choice, self.boldest(claims), sees_states)

    def boldest(self, mutants):
        """Those in code that runs come first, and the operators take turns."""
        turns = collections.defaultdict(itertools.count)

        def rank(mutant):
            is_dead = ("fired", mutant["line"]) not in self.oracle.seen
            return is_dead, next(turns[is_dead, mutant["operators"][0]])

        # The digits of an id put them in an order that is arbitrary, but repeats.
        mutants = sorted(sorted(mutants, key=lambda mutant: mutant["id"][::-1]), key=rank)
        return mutants[:self.oracle.most_mutants]

    def equivalent_is_alike(self, choice, mutants, sees_states):
        printed = self.trial.run("mutate", *choice, *self.oracle.mutated_part, "--show",
                                 ",".join(each["id"] for each in mutants), is_plain=True).stdout
        for mutant, text in zip(mutants, re.split(r"// mutant .*\n", printed)[1:], strict=True):
            self.operators.update(mutant["operators"])
            self.is_alike("equivalent mutants", mutant["id"], text, sees_states)

    def passes(self):
        passes = ",".join(self.rng.sample(PASSES, self.rng.randint(2, len(PASSES))))
        text = self.trial.run("opt", f"--passes={passes}", statuses=(0,), is_plain=True).stdout
        self.is_alike("results of passes", passes, text, self.oracle.can_see_states)

    def printing(self):
        text = self.trial.run("convert", "--format", "amb", statuses=(0,), is_plain=True).stdout
        again = self.trial.run("convert", "--format", "amb", statuses=(0,), is_plain=True,
                               model=self.trial.write("printed.amb", text)).stdout
        assert again == text, "the printed model prints otherwise"

    def is_alike(self, kind, name, text, sees_states):
        self.counts[kind] += 1
        run = self.oracle.difference(text, sees_states)
        assert run is None, (
            f"the run '{run}' tells {self.trial.write(name + '.amb', text)} from the model")
