"""The verdict fixtures, which every runtime must pass.

    puppet.py prepare RUNTIME MODEL FILE [OPTION...]    writes the model's cases as a suite
    puppet.py check RUNTIME MODEL COMMAND...            runs that suite, and checks all it does

A case in MODEL.cases is a test in the notation of `.lines`, and then, indented:

    CALL -> REPLY       each call that the adapter must get; `reset ->` goes without saying
    VERDICT             pass, or `fail at STEP` or `inconclusive at STEP`; then perhaps
                        `, line COMMENT` and `, unless only outputs are seen`
    says TEXT           a part of the message; TTCN-3's is given by `ttcn3 says TEXT`
    ttcn3 has no such case

The adapter is a puppet. It appends each call to the file `calls`, and acts out the next line of the
file `replies`, word by word:

    done, leftDone, ack=N, id=ID, token=ID, receipt=LOT,ID,LOT..., drip, gurgle, chime, hum
                        an output; an ID is a number if it is all digits, and a first ' is dropped
    parcel, parcel=FIELD  outputs the last parcel, perhaps with a change to that field
    state=NAME          is the active state, until a reset makes it Idle
    tints=MASK          is the variable's value, which is otherwise not shown
    throw               is an error, "out of order"
    WORD*N              is N such words

The call for a parcel has the tint's position, the members of the set, the last item of the grid,
the bytes of the note, the items of the list, and the depth. The puppet's own Token that was never
issued is "none".
"""
import re
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).parent
# How a test starts in a runner's output, and how each verdict shows. The first that fits counts.
TAP = (r"^(?=(?:not )?ok \d+ - )", {"fail": r"^not ok", "inconclusive": r"# SKIP", "pass": r"^ok"})
RUNTIMES = {
    "c": TAP,
    "js": TAP,
    "gtest": (r"^\[ RUN +\]", {"fail": r"\[  FAILED  \].* ms\)",
                               "inconclusive": r"\[  SKIPPED \].* ms\)", "pass": r"\[ +OK \]"}),
    "cppunit": (r"^== ", {"fail": "!!!FAILURES!!!", "inconclusive": "is inconclusive at",
                          "pass": r"OK \(1 test"}),
    "pytest": (r"<testcase ", {"fail": "<failure", "inconclusive": "<skipped", "pass": ""}),
    "ttcn3": (r"(?=Test case \w+ started)", {"fail": "Verdict: fail", "pass": "Verdict: pass",
                                             "inconclusive": "Verdict: inconc"}),
}


@dataclass
class Case:
    line: str
    calls: list[str] = field(default_factory=list)
    replies: list[str] = field(default_factory=list)
    verdict: str = ""
    # Regular expressions.
    texts: list[str] = field(default_factory=list)


def read_case(text, model, sees_only_outputs):
    head, *lines = text.split("\n  ")
    case = Case(head)
    model_lines = (HERE / f"{model}.amb").read_text().split("\n")
    for line in lines if lines[0].startswith("reset") else ["reset ->", *lines]:
        if line == "ttcn3 has no such case":
            if sees_only_outputs:
                return None
        elif match := re.fullmatch(r"(ttcn3 )?says (.*)", line):
            if bool(match[1]) == sees_only_outputs:
                case.texts.append(re.escape(match[2]))
        elif match := re.fullmatch(r"(.*) ->(.*)", line):
            case.calls.append(match[1])
            case.replies.append(re.sub(r"(\S+)\*(\d+)", lambda m: f"{m[1]} " * int(m[2]), match[2]))
        elif line == "pass" or sees_only_outputs and line.endswith("only outputs are seen"):
            case.verdict = "pass"
        else:
            case.verdict, step, comment = re.fullmatch(
                r"(fail|inconclusive) at (\d+)(?:, line (\w+))?(?:, unless .*)?", line).groups()
            number = r"\d+" if not comment else next(
                at for at, each in enumerate(model_lines, 1) if each.endswith(f"// {comment}"))
            case.texts.append(rf"step {step} \({model}\.amb:{number}\)")
    return case


def check(cases, runtime, command):
    Path("replies").write_text("".join(f"{each}\n" for case in cases for each in case.replies))
    Path("calls").write_text("")
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    start, verdicts = RUNTIMES[runtime]
    reports = re.split(start, result.stdout, flags=re.MULTILINE)[1:]
    assert len(reports) == len(cases), result.stdout
    calls = iter(Path("calls").read_text().split("\n"))
    for case, report in zip(cases, reports):
        made = [next(calls) for _ in case.calls]
        assert made == case.calls, f"{case.line}\nmade the calls {made}\n{report}"
        assert case.line.partition(":")[0] in report, f"{case.line}\nis not\n{report}"
        verdict = next((name for name, sign in verdicts.items()
                        if re.search(sign, report, re.MULTILINE)), None)
        assert verdict == case.verdict, f"{case.line}\nis not {case.verdict}:\n{report}"
        for text in case.texts:
            assert re.search(text, report), f"{case.line}\nlacks {text}:\n{report}"
    assert list(calls) == [""], "there were more calls"
    # Titan's status says nothing.
    assert runtime == "ttcn3" or result.returncode == 1, f"the status is {result.returncode}"
    print(f"{len(cases)} cases")


def main(verb, runtime, model, *rest):
    texts = (HERE / f"{model}.cases").read_text().strip().split("\n\n")[1:]
    cases = [case for text in texts if (case := read_case(text, model, runtime == "ttcn3"))]
    if verb == "check":
        return check(cases, runtime, rest)
    lines = Path(f"{model}.lines")
    lines.write_text("".join(f"{case.line}\n" for case in cases))
    subprocess.run(["ambit", "simulate", HERE / f"{model}.amb", "--suite", lines, "--werror",
                    "--format", runtime, "-o", *rest], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
