"""Serves a device over Ambit's JSON-lines protocol, on a virtual clock."""

import json
import sys
from collections.abc import Callable, Sequence


class Device:
    """Handles the input `name` in the method `on_name`."""

    faults: Sequence[str] = ()

    def __init__(self, fault: str | None) -> None:
        self.fault = fault
        self.now = 0
        self.outputs: list[dict[str, object]] = []
        self.timers: dict[str, tuple[int, Callable[[], None]]] = {}

    def has(self, fault: str) -> bool:
        assert fault in self.faults, fault
        return fault == self.fault

    def emit(self, name: str, *args: int) -> None:
        self.outputs.append({"name": name, "args": args})

    def start(self, timer: str, delay_ms: int, action: Callable[[], None]) -> None:
        self.timers[timer] = (self.now + delay_ms, action)

    def stop(self, timer: str) -> None:
        self.timers.pop(timer, None)

    def wait(self, duration_ms: int) -> None:
        end = self.now + duration_ms
        while self.timers:
            timer = min(self.timers, key=lambda name: self.timers[name][0])
            if self.timers[timer][0] > end:
                break
            self.now, action = self.timers.pop(timer)
            action()
        self.now = end


def main(kind: type[Device]) -> None:
    fault = sys.argv[1] if len(sys.argv) > 1 else None
    if fault == "--list":
        print("\n".join(kind.faults))
        return
    if fault is not None and fault not in kind.faults:
        sys.exit(f"unknown fault: {fault}")
    device = kind(fault)
    for line in sys.stdin:
        request = json.loads(line)
        if request.get("reset"):
            device = kind(fault)
        device.wait(request.get("wait_ms", 0))
        for message in request.get("input", []):
            getattr(device, "on_" + message["name"])(*message.get("args", []))
        print(json.dumps({"output": device.outputs}), flush=True)
        device.outputs.clear()
