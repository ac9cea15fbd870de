"""The controller that Vending.amb describes, with faults that can be planted."""

from enum import Enum, auto

from serve import Device, main

COINS = (5, 10, 25, 100)
MAX_CREDIT = 500
MAX_TAKINGS = 1_000_000
CAPACITY = 8
MAX_TRIES = 3
REFUND_MS = 30_000
SERVICE_MS = 120_000
LOCK_MS = 300_000


class Mode(Enum):
    SELLING = auto()
    LOCKED = auto()
    SERVICE = auto()


class Vending(Device):
    faults = (
        "exact-credit-refused",
        "credit-limit-ignores-new-coin",
        "change-through-float",
        "change-before-item",
        "rejected-coin-extends-timeout",
        "sold-out-does-not-extend-timeout",
        "takings-include-change",
        "restock-stored-unclamped",
        "tries-survive-login",
        "tries-survive-lockout",
        "new-code-read-as-signed",
        "service-timer-survives-logout",
    )

    def __init__(self, fault: str | None) -> None:
        super().__init__(fault)
        self.mode = Mode.SELLING
        self.prices = [65, 100, 135, 250]
        self.stock = [5, 3, 8, 2]
        self.code = 40517
        self.credit = 0
        self.takings = 0
        self.tries = 0

    def touch(self) -> None:
        if self.credit:
            self.start("refund", REFUND_MS, self.pay_out)

    def pay_out(self) -> None:
        cents, self.credit = self.credit, 0
        self.stop("refund")
        if self.has("change-through-float"):
            cents = int(cents / 100 * 100)
        if cents:
            quarters, rest = divmod(cents, 25)
            dimes, rest = divmod(rest, 10)
            self.emit("change", quarters, dimes, rest // 5)

    def on_coin(self, cents: int) -> None:
        fits = self.credit + cents <= MAX_CREDIT
        if self.has("credit-limit-ignores-new-coin"):
            fits = self.credit < MAX_CREDIT
        if self.mode is Mode.SELLING and cents in COINS and fits:
            self.credit += cents
            self.emit("balance", self.credit)
            self.touch()
        else:
            self.emit("returned", cents)
            if self.has("rejected-coin-extends-timeout"):
                self.touch()

    def on_select(self, slot: int) -> None:
        if self.mode is not Mode.SELLING:
            return
        missing = self.prices[slot] - self.credit
        if not self.stock[slot]:
            self.emit("sold_out", slot)
            if not self.has("sold-out-does-not-extend-timeout"):
                self.touch()
        elif missing > 0 or (missing == 0 and self.has("exact-credit-refused")):
            self.emit("short_by", missing)
            self.touch()
        else:
            self.sell(slot)

    def sell(self, slot: int) -> None:
        earned = self.credit if self.has("takings-include-change") else self.prices[slot]
        if self.takings + earned <= MAX_TAKINGS:
            self.takings += earned
        self.stock[slot] -= 1
        self.credit -= self.prices[slot]
        if self.has("change-before-item"):
            self.pay_out()
        self.emit("vend", slot)
        self.pay_out()

    def on_refund(self) -> None:
        self.pay_out()

    def on_login(self, code: int) -> None:
        if self.mode is Mode.SERVICE or self.credit:
            return
        if self.mode is Mode.LOCKED:
            self.emit("locked")
        elif code == self.code:
            if not self.has("tries-survive-login"):
                self.tries = 0
            self.mode = Mode.SERVICE
            self.renew_service()
            self.emit("welcome")
        else:
            self.tries += 1
            if self.tries < MAX_TRIES:
                self.emit("denied")
            else:
                self.mode = Mode.LOCKED
                self.start("lock", LOCK_MS, self.unlock)
                self.emit("locked")

    def unlock(self) -> None:
        self.mode = Mode.SELLING
        if not self.has("tries-survive-lockout"):
            self.tries = 0

    def renew_service(self) -> bool:
        if self.mode is not Mode.SERVICE:
            return False
        self.start("service", SERVICE_MS, self.leave_service)
        return True

    def leave_service(self) -> None:
        self.mode = Mode.SELLING
        self.emit("goodbye")

    def on_logout(self) -> None:
        if self.mode is Mode.SERVICE:
            if not self.has("service-timer-survives-logout"):
                self.stop("service")
            self.leave_service()

    def on_restock(self, slot: int, count: int) -> None:
        if self.renew_service():
            total = self.stock[slot] + count
            level = min(total, CAPACITY)
            self.stock[slot] = total if self.has("restock-stored-unclamped") else level
            self.emit("stocked", slot, level)

    def on_set_price(self, slot: int, nickels: int) -> None:
        if self.renew_service():
            self.prices[slot] = 5 * nickels
            self.emit("saved")

    def on_set_code(self, code: int) -> None:
        if self.renew_service():
            signed = self.has("new-code-read-as-signed")
            self.code = int.from_bytes(code.to_bytes(2, "big"), "big", signed=signed)
            self.emit("saved")

    def on_collect(self) -> None:
        if self.renew_service():
            self.emit("cash", self.takings)
            self.takings = 0


if __name__ == "__main__":
    main(Vending)
