"""misbehave.py HOW: implements Counter.amb, except that it goes wrong when it is to read 2.

The file `pids` gets the id of every process that it is, or starts.
"""
import json
import os
import signal
import sys
import time


def note():
    with open("pids", "a") as pids:
        print(os.getpid(), file=pids)


def spawn_sleepers():
    """One in the program's process group, and a daemon that has left it. Both ignore SIGTERM."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    for is_daemon in (False, True):
        ready, tell = os.pipe()
        if os.fork() == 0:
            if is_daemon:
                os.setsid()
                if os.fork() != 0:
                    os._exit(0)
            note()
            os.write(tell, b".")
            time.sleep(100)
            os._exit(0)
        os.read(ready, 1)


def forever(data):
    while True:
        os.write(1, data)


how = sys.argv[1]
FAULTS = {
    "hang": lambda: (spawn_sleepers(), time.sleep(100)),
    "no-newline": lambda: (os.write(1, b'{"output": []}'), time.sleep(100)),
    "crash": lambda: (os.write(2, b"last \x1b words \xff\n"), os.kill(os.getpid(), signal.SIGKILL)),
    "exit": lambda: (spawn_sleepers(), os._exit(7)),
    "close": lambda: (os.close(1), time.sleep(100)),
    "flood": lambda: forever(b"x" * 4096),
    "blank-flood": lambda: forever(b"\n" * 4096),
    "stderr-flood": lambda: [os.write(2, b"e" * 4096) and None for _ in iter(int, 1)],
    "reply-flood": lambda: forever(b'{"output": []}\n' * 100),
}
REPLIES = {
    "text": b"Segment <2> ok \xff",
    "deep": b"[" * 200_000,
    "no-output": b'{"outputs": []}',
    "bare-name": b'{"output": ["count"]}',
    "bad-states": b'{"output": [], "states": "Counting"}',
    "error": b'{"error": "no \\"such\\" <thing>"}',
    "null": b'{"output": [{"name": "count", "args": [null]}]}',
    "wrong": b'{"output": [{"name": "count", "args": [3]}]}',
    "state": b'{"output": [{"name": "count", "args": [2]}], "states": ["Lost"]}',
    "windows": b'\r\n\xef\xbb\xbf{"output": [{"name": "count", "args": [2], "x": 1}], "y": 2}\r',
}

note()
n = 0
for line in sys.stdin:
    request = json.loads(line)
    names = [message["name"] for message in request.get("input", [])]
    n = 0 if request.get("reset") else (n + names.count("up")) % 4
    outputs = [{"name": "count", "args": [n]}] * names.count("read")
    reply = json.dumps({"output": outputs}).encode()
    if outputs and n == 2:
        FAULTS.get(how, int)()
        reply = REPLIES.get(how, reply)
    sys.stdout.buffer.write(reply + b"\n")
    sys.stdout.flush()
if how == "linger":
    spawn_sleepers()
    time.sleep(100)
