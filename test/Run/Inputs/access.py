"""Access.amb with random seeds and delays, on a virtual clock. An argument plants a fault."""
import json
import random
import sys

FAULT = sys.argv[1] if len(sys.argv) > 1 else None
assert FAULT in (None, "early", "late", "zero-seed", "low-byte-key", "first-seed")
rng = random.Random(18)


class Access:
    def __init__(self):
        self.state, self.due, self.seed = "locked", None, None

    def take(self, name, args):
        assert self.state != "thinking" or name == "reset", f"{name} breaks the assumption"
        if name == "crash":
            self.state = "crashed"
        elif name == "reset":
            self.state = "locked" if self.state == "crashed" else self.state
        elif name == "requestSeed" and self.state != "crashed":
            self.state = "thinking"
            self.due = {"early": 9, "late": 51}.get(FAULT) or rng.choice(
                [10, 50, rng.randint(10, 50)])
        elif name == "sendKey" and self.state == "seeded":
            self.state = "locked"
            mask = 0xFF if FAULT == "low-byte-key" else 0xFFFF
            return [("denied" if (args[0] ^ self.seed ^ 0xA5C3) & mask else "granted", [])]
        else:
            return [("denied", [])]
        return []

    def wait(self, milliseconds):
        if self.state != "thinking":
            return []
        self.due -= milliseconds
        if self.due > 0:
            return []
        self.state = "seeded"
        shown = 0 if FAULT == "zero-seed" else rng.randint(1, 0xFFFF)
        if FAULT != "first-seed" or self.seed is None:
            self.seed = shown
        return [("seed", [shown])]


for line in sys.stdin:
    request, outputs = json.loads(line), []
    if request.get("reset"):
        access = Access()
    for message in request.get("input", []):
        outputs += access.take(message["name"], message["args"])
    if "wait_ms" in request:
        outputs += access.wait(request["wait_ms"])
    print(json.dumps({"output": [{"name": n, "args": a} for n, a in outputs]}), flush=True)
