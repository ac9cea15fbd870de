"""The lift's controller in Python, with the bugs of ../Controller.h."""
from typing import Optional, Protocol

BUGS = ("", "early-close", "load-limit", "extra-reopening", "wrong-floor", "shut-in-fire",
        "wrong-target", "hasty-doors")
DURATIONS = {"Open": 5000, "Closing": 1000, "Moving": 2000, "Evacuating": 2000}


class Hardware(Protocol):
    def drive(self, up: bool) -> None: ...
    def brake(self, floor: int) -> None: ...
    def open_doors(self) -> None: ...
    def close_doors(self) -> None: ...
    def buzz(self) -> None: ...


class Controller:
    def __init__(self, hardware: Hardware, bug: str = "") -> None:
        if bug not in BUGS:
            raise ValueError(f"there is no bug {bug}")
        self.hardware, self.bug = hardware, bug
        self.mode = "Idle"
        self.time_left: Optional[int] = None
        self.requests: set[int] = set()
        self.floor = self.reopenings = self.load_kg = 0
        self.going_up = True

    def request(self, floor: int) -> None:
        if self.mode.startswith("Evacuat"):
            return
        if floor != self.floor or self.mode == "Moving":
            self.requests.add(floor)
        if self.mode == "Idle" and self.requests:
            self._depart()
        elif self.mode == "Idle":
            self._open_for("Closing" if self.bug == "hasty-doors" else "Open")

    def obstruct(self) -> None:
        if self.mode == "Closing" and self.reopenings < (3 if self.bug == "extra-reopening" else 2):
            self.reopenings += 1
            self._open_for("Open")
        elif self.mode == "Closing":
            self.hardware.buzz()

    def fire_alarm(self) -> None:
        self.requests.clear()
        if self.mode == "Moving":
            self._enter("Evacuating")
        elif not self.mode.startswith("Evacuat"):
            self._open_for("Evacuated")

    def all_clear(self) -> None:
        if self.mode == "Evacuated":
            self._enter("Idle" if self.bug == "wrong-target" else "Open")

    def tick(self, milliseconds: int) -> None:
        while self.time_left is not None and self.time_left <= milliseconds:
            milliseconds -= self.time_left
            self._time_out()
        if self.time_left is not None:
            self.time_left -= milliseconds

    def _enter(self, mode: str) -> None:
        self.mode = mode
        is_early = mode == "Open" and self.bug == "early-close"
        self.time_left = 4900 if is_early else DURATIONS.get(mode)
        self.reopenings = self.reopenings if mode in ("Open", "Closing") else 0
        self.going_up |= mode == "Idle"

    def _open_for(self, mode: str) -> None:
        if self.bug != "shut-in-fire" or self.mode != "Evacuating":
            self.hardware.open_doors()
        self._enter(mode)

    def _depart(self) -> None:
        above, below = max(self.requests) > self.floor, min(self.requests) < self.floor
        self.going_up = above if self.going_up else not below
        self.hardware.drive(self.going_up)
        self._enter("Moving")

    def _reach_next_floor(self) -> None:
        left, self.floor = self.floor, self.floor + (1 if self.going_up else -1)
        if self.mode == "Moving" and self.floor not in self.requests:
            return self._enter("Moving")
        self.requests.discard(self.floor)
        self.hardware.brake(left if self.bug == "wrong-floor" else self.floor)
        self._open_for("Open" if self.mode == "Moving" else "Evacuated")

    def _time_out(self) -> None:
        if self.mode == "Open" and self.load_kg > (629 if self.bug == "load-limit" else 630):
            self.hardware.buzz()
            self._enter("Open")
        elif self.mode == "Open":
            self.hardware.close_doors()
            self._enter("Closing")
        elif self.mode != "Closing":
            self._reach_next_floor()
        elif self.requests:
            self._depart()
        else:
            self._enter("Idle")
