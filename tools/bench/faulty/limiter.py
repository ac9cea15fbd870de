"""The gateway that Limiter.amb describes, with faults that can be planted."""

from enum import Enum, auto

from serve import Device, main

BURST = 20
REFILL = 2
REFILL_MS = 2_000
THRESHOLD = 5
PROBES = 3
PROBE_MS = 5_000
MIN_COOL_S = 10
MAX_COOL_S = 60


class Circuit(Enum):
    CLOSED = auto()
    OPEN = auto()
    HALF_OPEN = auto()


class Limiter(Device):
    faults = (
        "status-500-not-a-failure",
        "retry-hint-rounded-down",
        "refill-overshoots-burst",
        "request-restarts-refill",
        "refused-request-spends-tokens",
        "only-2xx-clears-failures",
        "failures-survive-closing",
        "successes-survive-reopening",
        "back-off-survives-closing",
        "back-off-capped-before-doubling",
        "late-failure-extends-cool-down",
        "probe-id-zero-is-no-probe",
    )

    def __init__(self, fault: str | None) -> None:
        super().__init__(fault)
        self.circuit = Circuit.CLOSED
        self.tokens = BURST
        self.failures = 0
        self.successes = 0
        self.cool_s = MIN_COOL_S
        self.probe: int | None = None

    def spend(self, cost: int) -> None:
        self.tokens -= cost
        if "refill" not in self.timers or self.has("request-restarts-refill"):
            self.start("refill", REFILL_MS, self.refill)

    def refill(self) -> None:
        self.tokens += REFILL
        if self.tokens < BURST:
            self.start("refill", REFILL_MS, self.refill)
        elif not self.has("refill-overshoots-burst"):
            self.tokens = BURST

    def probing(self) -> bool:
        if self.has("probe-id-zero-is-no-probe"):
            return bool(self.probe)
        return self.probe is not None

    def on_request(self, request_id: int, cost: int) -> None:
        if self.circuit is Circuit.OPEN or self.probing():
            if self.has("refused-request-spends-tokens") and cost <= self.tokens:
                self.spend(cost)
            self.emit("unavailable", request_id)
        elif cost > self.tokens:
            ticks, rest = divmod(cost - self.tokens, REFILL)
            if rest and not self.has("retry-hint-rounded-down"):
                ticks += 1
            self.emit("throttled", request_id, max(1, ticks))
        else:
            self.spend(cost)
            self.emit("forward", request_id, self.tokens)
            if self.circuit is Circuit.HALF_OPEN:
                self.probe = request_id
                self.start("probe", PROBE_MS, lambda: self.on_result(request_id, 504))

    def on_result(self, request_id: int, status: int) -> None:
        self.emit("respond", request_id, status)
        server_error = status > 500 if self.has("status-500-not-a-failure") else status >= 500
        failed = server_error or status == 429
        if self.circuit is Circuit.CLOSED:
            if failed:
                self.failures += 1
                if self.failures >= THRESHOLD:
                    self.trip()
            elif status < 300 or not self.has("only-2xx-clears-failures"):
                self.failures = 0
        elif self.circuit is Circuit.OPEN:
            if failed and self.has("late-failure-extends-cool-down"):
                self.start("cool", self.cool_s * 1000, self.try_again)
        elif self.probing() and request_id == self.probe:
            self.finish_probe(failed)

    def finish_probe(self, failed: bool) -> None:
        self.probe = None
        self.stop("probe")
        if failed:
            if not self.has("back-off-capped-before-doubling"):
                self.cool_s = min(2 * self.cool_s, MAX_COOL_S)
            elif self.cool_s < MAX_COOL_S:
                self.cool_s *= 2
            self.trip()
        else:
            self.successes += 1
            if self.successes >= PROBES:
                self.close()

    def trip(self) -> None:
        self.circuit = Circuit.OPEN
        if not self.has("successes-survive-reopening"):
            self.successes = 0
        self.start("cool", self.cool_s * 1000, self.try_again)
        self.emit("opened", self.cool_s)

    def try_again(self) -> None:
        self.circuit = Circuit.HALF_OPEN
        self.emit("half_open")

    def close(self) -> None:
        self.circuit = Circuit.CLOSED
        self.successes = 0
        if not self.has("failures-survive-closing"):
            self.failures = 0
        if not self.has("back-off-survives-closing"):
            self.cool_s = MIN_COOL_S
        self.emit("closed")


if __name__ == "__main__":
    main(Limiter)
