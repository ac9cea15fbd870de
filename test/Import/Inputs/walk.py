"""walk.py PROJECT.json...: follows Ambit's offline walks by GraphWalker's rules, independently.

Prints the steps and tests of each. Guards and actions are run as Python, which the few forms in
these projects allow.
"""
import json
import re
import sys
from pathlib import Path

from harness import ambit


def as_python(script):
    script = re.sub(r"!(?!=)", " not ", script.replace("++", "+=1"))
    return script.replace("&&", " and ").replace("||", " or ").strip()


def follow(models, walk):
    """The edges that the walk takes."""
    scopes = {name: {"true": True, "false": False} for name in models}
    for name, model in models.items():
        for action in model.get("actions", []):
            exec(as_python(action), scopes[name])
    taken, here, due = [], None, None
    for line in walk:
        name, key = line["modelName"], line["currentElementID"]
        model = models[name]
        (element,) = [each for each in model["vertices"] + model["edges"] if each["id"] == key]
        assert line["currentElementName"] == element.get("name", "")
        if "targetVertexId" not in element:
            jumps = here and "sharedState" in element and element["sharedState"] == here[1].get(
                "sharedState")
            assert due == (name, key) if due else jumps or line is walk[0], line
            here, due = (name, element), None
            continue
        assert not due, line
        if line is walk[0]:
            assert key == model["startElementId"] or "sourceVertexId" not in element
        else:
            assert (name, element["sourceVertexId"]) == (here[0], here[1]["id"]), line
        assert eval(as_python(element.get("guard") or "true"), scopes[name]), line
        for action in element.get("actions", []):
            exec(as_python(action), scopes[name])
        taken.append((name, key))
        due = name, element["targetVertexId"]
    return taken


for path in map(Path, sys.argv[1:]):
    models = {each.get("name", path.stem): each for each in json.loads(path.read_text())["models"]}
    walks = {}
    for line in map(json.loads, ambit("generate", path, "--format", "graphwalker",
                                      check=True).stdout.splitlines()):
        walks.setdefault(line["test"], []).append(line)
    taken = [edge for walk in walks.values() for edge in follow(models, walk)]
    assert set(taken) == {(name, edge["id"]) for name in models for edge in models[name]["edges"]}
    print(f"{path.name}: {len(taken)} steps, {len(walks)} tests")
