"""interrupt.py SIGNAL COMMAND...: signals the command once it is at work, or waits for input."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

name, *command = sys.argv[1:]
process = subprocess.Popen(command, stdin=subprocess.PIPE)


def is_ready():
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    if command[-1] == "-":
        return fields[0] == "S" and int(fields[31]) >> (signal.SIGPROF - 1) & 1
    return int(fields[11]) + int(fields[12]) >= 0.3 * os.sysconf("SC_CLK_TCK")


while process.poll() is None and not is_ready():
    time.sleep(0.01)
process.send_signal(signal.Signals["SIG" + name])
sys.exit(process.wait())
