"""Ambit's commands on one model, in a folder where each can be repeated."""
import json
import shlex
import subprocess

from harness import PROGRAM

MODEL = "model.amb"
TIME_LIMIT = ["--time-limit", "2"]
# For `coverage`, where only what the tests cover is of interest.
NO_SEARCH = ["--max-configurations", "1"]
HANG_SECONDS = 120


class GivenUp(Exception):
    """A limit has left Ambit without any result, so it claims nothing."""


class Trial:
    def __init__(self, folder, text):
        self.folder, self.options, self.commands = folder, (), []
        self.write(MODEL, text)

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def run(self, command, *options, model=MODEL, statuses=(0, 1, 3), is_plain=False):
        """A plain command takes none of the options that say how the model is to be explored."""
        exploring = () if is_plain else (*self.options, *TIME_LIMIT)
        words = [PROGRAM, command, model, *options, *exploring, "-j", "1"]
        self.commands.append(shlex.join(words))
        result = subprocess.run(words, cwd=self.folder, capture_output=True, text=True,
                                timeout=HANG_SECONDS)
        if result.returncode == 3 and not result.stdout:
            raise GivenUp
        assert result.returncode in statuses, f"the status is {result.returncode}: {result.stderr}"
        return result

    def json(self, command, *options):
        return json.loads(self.run(command, *options, "--format", "json").stdout)
