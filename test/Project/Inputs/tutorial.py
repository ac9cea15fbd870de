"""Does what the tutorial says. A block with a file name is saved, and each command must print what
follows it, where `...` stands for any lines."""
import re
import subprocess
import sys
from pathlib import Path

commands = 0
for kind, name, body in re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", Path(sys.argv[1]).read_text(),
                                   re.MULTILINE | re.DOTALL):
    if name:
        Path(name).write_text(body)
        continue
    for command, expected in re.findall(r"^\$ (.*)\n((?:[^$\n].*\n|\n)*)", body, re.MULTILINE):
        printed = subprocess.run(command, shell=True, text=True, stdout=subprocess.PIPE,
                                 stderr=subprocess.STDOUT).stdout
        pattern = "(?:.*\n)*".join(map(re.escape, expected.split("...\n")))
        assert re.fullmatch(pattern, printed), f"{command} printed:\n{printed}"
        commands += 1
assert commands == Path(sys.argv[1]).read_text().count("\n$ ")
