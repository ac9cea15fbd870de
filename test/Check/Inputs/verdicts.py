"""verdicts.py MODEL... [-- OPTION...]: each property has the verdict that its name begins with."""
import itertools
import json
import subprocess
import sys

VERDICTS = {"holds": "holds", "vacuous": "holds", "fails": "violated", "loops": "violated"}


def ambit(*words):
    return subprocess.run(["ambit", *words], capture_output=True, text=True)


def check_witness(model, name, finding):
    """A test that takes the witness violates the property too, unless it must go on for ever."""
    witness, loop = finding["witness"], finding.get("loop")
    assert (loop is not None) == name.startswith("loops"), finding
    rounds = [] if loop is None else witness[loop:] * 2
    assert loop is None or any("@wait" in step for step in rounds), finding
    replay = ambit("simulate", model, "--inputs", " ".join(witness + rounds))
    assert replay.returncode in (0, 1), replay.stderr
    if loop is None and name not in ("fails_error", "fails_unchecked") and "any;" not in open(
            model).read():
        assert f"property {name} does not hold" in replay.stderr, (name, witness, replay.stderr)


models = list(itertools.takewhile("--".__ne__, sys.argv[1:]))
for model in models:
    result = ambit("check", model, "--format", "json", *sys.argv[len(models) + 2:])
    assert result.returncode in (0, 1), result.stderr
    report = json.loads(result.stdout)
    findings = {each["message"].split()[1]: each for each in report["findings"]
                if each["name"] in ("property", "vacuous-property")}
    verdicts = {each["name"].split()[1]: each["verdict"] for each in report["properties"]
                if each["name"].startswith("property ")}
    assert verdicts, model
    for name, verdict in verdicts.items():
        kind = name.split("_")[0]
        assert verdict == VERDICTS[kind], f"{model}: {name} is {verdict}: {findings.get(name)}"
        assert (name in findings) == (kind != "holds"), f"{model}: {name}: {findings.get(name)}"
        if verdict == "violated":
            check_witness(model, name, findings[name])
