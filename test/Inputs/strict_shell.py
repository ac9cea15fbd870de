"""A lit format in which a test fails as soon as any of its commands does.

lit's own format joins the RUN lines with `&&`. That turns `set -e` off, so that of a loop, a `;`
list or a subshell only the last command counts.
"""
import re
import shlex
from pathlib import Path

import lit.formats
import lit.Test
import lit.TestRunner as runner

# The failure of a `$(...)` or `<(...)` reaches no other shell, so it leaves a file.
PROLOGUE = """\
set -Eeo pipefail
shopt -s inherit_errexit
rm -f {mark}
trap 'echo "status $?: $BASH_COMMAND" >> {mark}' ERR
passed() {{ (($? == 0)) || {{ echo "status not 0 before &&" >> {mark}; exit 1; }}; }} 2>/dev/null
end_line() {{ if [[ -e {mark} ]]; then cat {mark} >&3; exit 1; fi; }} 3>&2 2>/dev/null
"""

QUOTED = r"""\\.|'[^']*'|"(?:\\.|\$\([^()]*\)|[^"\\])*\""""
CONDITION = r"\[\[.*?\]\]|\(\(.*?\)\)|(?<![^\s(])(?:if|elif|while|until)\s.*?;\s*(?:then|do)\b"


def strict(command):
    """`set -e` overlooks the left side of `&&`, so that becomes a command of its own."""
    return re.sub(f"{QUOTED}|{CONDITION}|(&&)", lambda m: "; passed;" if m[1] else m[0], command)


def overlooked(command):
    """A form in which the shell would still ignore a failure, if the command has one."""
    bare = re.sub(f"{QUOTED}|{CONDITION}", "_", command)
    if re.search(r"\b(done|fi)\s*\|\|", bare):
        return "'||' after a loop or an 'if' hides the failures inside it"
    if re.search(r"(^|[;(]|\bdo|\bthen)\s*!\s", bare):
        return "a command after '!' cannot fail; use 'not'"
    return None


class StrictShellTest(lit.formats.FileBasedTest):
    def execute(self, test, lit_config):
        lines = runner.parseIntegratedTestScript(test)
        if isinstance(lines, lit.Test.Result):
            return lines
        folder, base = runner.getTempPaths(test)
        lines = runner.applySubstitutions(
            lines, runner.getDefaultSubstitutions(test, folder, base),
            dict.fromkeys(test.config.available_features, True))
        script = PROLOGUE.format(mark=f'"{base}.failed"')
        for line in lines:
            place, command = re.fullmatch(runner.kPdbgRegex, line).groups()
            if problem := overlooked(command):
                return lit.Test.Result(lit.Test.UNRESOLVED, f"{place}: {problem}")
            script += f"echo {shlex.quote(f'{place}:{command}')} >&2; set -x\n{strict(command)}\n"
            script += "{ passed; set +x; } 2>/dev/null; end_line\n"
        path = Path(f"{base}.strict")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(script, encoding="utf-8")
        return runner._runShTest(test, lit_config, True, [f"bash {shlex.quote(str(path))}"], base)
