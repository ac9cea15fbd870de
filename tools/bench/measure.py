"""What a command costs in processor time and memory."""

import os
import subprocess
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent.parent


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def ambit(arguments: list[str]) -> str:
    return str(Path(arguments[1]).resolve() if len(arguments) > 1 else ROOT / "build/bin/ambit")


def run(command: list[str], folder: Path = ROOT, statuses: tuple[int, ...] = (0,)) -> Cost:
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode in statuses, f"{command} ended with {process.returncode}"
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)
