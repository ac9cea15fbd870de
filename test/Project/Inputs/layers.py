import re
import sys
from pathlib import Path

ORDER = ("Support IR Parse Import Semantics Observe Explore Suite Coverage Mutation Search "
         "Check Generate Optimize Emit Run Driver").split()
FRONT_ENDS = ("Parse", "Import")
SOLVERS = ("z3", "Cbc")

lib = Path(sys.argv[1])
problems = []
definitions = {}
solver_users = {solver: set() for solver in SOLVERS}
for path in sorted(lib.rglob("*")):
    if path.suffix not in (".h", ".cpp"):
        continue
    # Two types of one name would share their inline functions, and nothing would complain.
    if re.search(r"^namespace ambit \{", path.read_text(), re.M) and path.suffix == ".h":
        for name in set(re.findall(r"^(?:struct|class) (\w+)[^;\n]*\{", path.read_text(), re.M)):
            if definitions.setdefault(name, path) != path:
                problems.append(f"{name} is defined in {definitions[name]} and in {path}")
    layer = path.relative_to(lib).parts[0]
    for header in re.findall(r'#include [<"](.*)[>"]', path.read_text()):
        used = header.split("/")[0]
        if used in ORDER and ORDER.index(used) > ORDER.index(layer):
            problems.append(f"{path} includes {header}, which is in a later layer")
        if "antlr" in header.lower() and layer not in FRONT_ENDS:
            problems.append(f"{path} includes {header} but is no front end")
        for solver in SOLVERS:
            if solver in header and used not in ORDER:
                solver_users[solver].add(path.name)
problems += [f"{solver} is included by more than one file: {sorted(users)}"
             for solver, users in solver_users.items() if len(users) > 1]
sys.exit("\n".join(problems) or 0)
