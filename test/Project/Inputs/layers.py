"""layers.py LIB: checks what each layer includes and links, and who asks about notations."""
import re
import sys
from pathlib import Path

BEHAVIOUR = "Support IR Semantics Observe"
SEARCHING = f"{BEHAVIOUR} Proof Explore Suite Mutation Coverage Search"
# The other layers that each may include.
ALLOWED = {layer: set(others.split()) - {layer} for layer, others in {
    "Support": "",
    "IR": "Support",
    "Parse": "Support IR",
    "Import": "Support IR Parse",
    "Lsp": "Support IR Parse",
    "Semantics": "Support IR",
    "Proof": "Support IR Semantics",
    "Observe": "Support IR Semantics",
    "Explore": BEHAVIOUR,
    "Suite": BEHAVIOUR,
    "Mutation": f"{BEHAVIOUR} Proof",
    "Coverage": f"{BEHAVIOUR} Proof Explore Mutation",
    "Search": SEARCHING,
    "Check": SEARCHING,
    "Generate": SEARCHING,
    "Diff": SEARCHING,
    "Optimize": f"{SEARCHING} Parse",
    "Emit": f"{SEARCHING} Import Check",
    "Run": f"{SEARCHING} Generate Emit",
    "Driver": f"{SEARCHING} Parse Import Lsp Check Generate Diff Optimize Emit Run",
}.items()}
FRONT_ENDS = ("Parse", "Import")
SOLVERS = ("z3", "Cbc")

NOTATION_QUESTION = re.compile(r"Notation::|hasOutputSteps|takesInputSets|[.>]harness")
MAY_ASK_NOTATION = (
    "IR/", "Parse/", "Import/", "Semantics/", "Proof/", "Observe/",
    # These write a model's syntax, or edit it.
    "Emit/ModelWriters/", "Mutation/Operators", "Mutation/Catalogue.cpp", "Mutation/UnitText.cpp",
    # These read options whose meaning or default depends on the notation.
    "Driver/Session.cpp", "Driver/SuiteMatrixInput.cpp", "Driver/Commands/Convert.cpp",
)


def includes(text):
    return re.findall(r'#include [<"](.*)[>"]', text)


def check_includes(sources):
    for name, text in sources.items():
        layer = name.split("/")[0]
        for header in includes(text):
            used = header.split("/")[0]
            if used in ALLOWED and used != layer and used not in ALLOWED.get(layer, ()):
                yield f"{name} includes {header}, but {layer} may not include {used}"
            if "antlr" in header.lower() and layer not in FRONT_ENDS:
                yield f"{name} includes {header} but is no front end"
    for solver in SOLVERS:
        users = sorted({str(Path(name).parent) for name, text in sources.items()
                        if any(solver.lower() in header.lower() for header in includes(text))})
        if len(users) > 1:
            yield f"{solver} is included in more than one folder: {users}"


def check_links(lib):
    """A layer names only allowed ones after USES, and through them links all that are allowed."""
    uses = {}
    for path in sorted(lib.glob("*/CMakeLists.txt")):
        words = re.search(r"ambit_add_layer\(([^)]*?)(PRIVATE|\))", path.read_text())[1].split()
        uses[words[0]] = set(words[2:])
    for layer in sorted(uses.keys() ^ ALLOWED.keys()):
        yield f"{layer} needs both a folder with a CMakeLists.txt and a list of allowed layers"
    for layer in sorted(uses.keys() & ALLOWED.keys()):
        linked = set(uses[layer])
        for _ in uses:
            linked |= {each for used in linked for each in uses.get(used, ())}
        for other in sorted(uses[layer] - ALLOWED[layer]):
            yield f"{layer} USES {other}, which it may not include"
        for other in sorted(ALLOWED[layer] - linked):
            yield f"{layer} may include {other}, but its USES do not link it"
        if layer in linked:
            yield f"{layer} depends on itself"


def check_notation(sources):
    for name, text in sources.items():
        for number, line in enumerate(text.splitlines(), 1):
            if not name.startswith(MAY_ASK_NOTATION) and NOTATION_QUESTION.search(line):
                yield f"{name}:{number} asks about the notation; ask Observe what a tester can do"


def check_type_names(sources):
    """Two types of one name would share their inline functions, and nothing would complain."""
    definitions = {}
    for name, text in sources.items():
        if name.endswith(".h") and re.search(r"^namespace ambit \{", text, re.M):
            for found in sorted(set(re.findall(r"^(?:struct|class) (\w+)[^;\n]*\{", text, re.M))):
                if definitions.setdefault(found, name) != name:
                    yield f"{found} is defined in {definitions[found]} and in {name}"


def main():
    lib = Path(sys.argv[1])
    sources = {path.relative_to(lib).as_posix(): path.read_text()
               for path in sorted(lib.rglob("*")) if path.suffix in (".h", ".cpp")}
    sys.exit("\n".join([*check_includes(sources), *check_links(lib), *check_notation(sources),
                        *check_type_names(sources)]) or 0)


if __name__ == "__main__":
    main()
