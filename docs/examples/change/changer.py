#!/usr/bin/env python3
"""A money changer that picks its coins at random, with its adapter for `ambit run`."""

import json
import random
import sys

credit = 0
receipts = 0
coins = random.Random(1)

for line in sys.stdin:
    request = json.loads(line)
    outputs: list[dict[str, object]] = []
    if request.get("reset"):
        credit = 0
    for message in request.get("input", []):
        if message["name"] == "insert" and credit == 0:
            credit = message["args"][0]
        elif message["name"] == "payOut" and credit > 0:
            while credit > 0:
                coin = coins.randint(1, min(credit, 2))
                outputs.append({"name": "coin", "args": [coin]})
                credit -= coin
            receipts += 1
            outputs.append({"name": "receipt", "args": [receipts]})
        else:
            outputs.append({"name": "refuse"})
    states = ["Holding" if credit else "Empty"]
    print(json.dumps({"output": outputs, "states": states}), flush=True)
