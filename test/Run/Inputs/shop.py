"""Shop.amb with random ids: `shop.py numbers|uuids [FAULT]`. It also takes `cancel`."""
import json
import random
import sys
import uuid

KIND, FAULT = sys.argv[1], sys.argv[2] if len(sys.argv) > 2 else None
assert FAULT in (None, "reused-id", "foreign-id", "stale-id", "lost-item")
rng = random.Random(18)


class Shop:
    def __init__(self):
        self.order, self.issued, self.items = None, [], []

    def make_id(self):
        if FAULT == "reused-id" and self.issued:
            return self.issued[0]
        if KIND == "numbers":
            return rng.randrange(1, 2**40)
        return str(uuid.UUID(int=rng.getrandbits(128), version=4))

    def take(self, name, args):
        if name == "create":
            if self.order is not None:
                return []
            self.order, self.items = self.make_id(), []
            self.issued.append(self.order)
            return [("created", [self.order])]
        if name == "cancel":
            self.order = None
            return []
        assert self.order is not None, f"{name} before create breaks the assumption"
        assert name == "undo" or len(self.items) < 8, "a ninth item breaks the assumption"
        assert isinstance(args[0], int) if KIND == "numbers" else uuid.UUID(args[0])
        known = self.issued if FAULT == "stale-id" else [self.order]
        if args[0] not in known and FAULT != "foreign-id":
            return [("notFound", [])]
        if name == "add" and not (FAULT == "lost-item" and len(self.items) == 7):
            self.items.append(args[1])
        elif name == "undo" and not self.items:
            return []
        elif name == "undo":
            self.items.pop()
        return [("count", [len(self.items)])]


for line in sys.stdin:
    request, outputs = json.loads(line), []
    if request.get("reset"):
        shop = Shop()
    for message in request.get("input", []):
        outputs += shop.take(message["name"], message["args"])
    print(json.dumps({"output": [{"name": n, "args": a} for n, a in outputs]}), flush=True)
