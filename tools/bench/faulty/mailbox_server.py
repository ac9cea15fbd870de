"""The queue that Mailbox.amb describes, with faults that can be planted."""

from collections import deque
from dataclasses import dataclass

from serve import Device, main

CAPACITY = 20
PRIORITIES = 4
MAX_TRIES = 4
MAX_DEAD = 255
REDELIVERY_MS = 10_000


@dataclass
class Message:
    seq: int
    priority: int
    tries: int = 0


class Mailbox(Device):
    faults = (
        "one-retry-too-many",
        "capacity-ignores-in-flight",
        "refused-publish-takes-number",
        "sequence-wraps-at-255",
        "oldest-is-lowest-number",
        "nack-requeues-at-back",
        "nack-resets-tries",
        "nack-loses-priority",
        "wrong-ack-stops-timer",
        "busy-receive-restarts-timer",
        "purge-drops-in-flight",
        "nacked-dead-letter-not-counted",
    )

    def __init__(self, fault: str | None) -> None:
        super().__init__(fault)
        self.lanes: list[deque[Message]] = [deque() for _ in range(PRIORITIES)]
        self.held: Message | None = None
        self.next_seq = 0
        self.dead = 0

    def waiting(self) -> int:
        return sum(map(len, self.lanes))

    def take_number(self) -> int:
        seq = self.next_seq
        self.next_seq = (seq + 1) % (255 if self.has("sequence-wraps-at-255") else 256)
        return seq

    def on_publish(self, priority: int) -> None:
        used = self.waiting()
        # The message in flight may come back, so it keeps its place.
        if self.held and not self.has("capacity-ignores-in-flight"):
            used += 1
        if used >= CAPACITY:
            if self.has("refused-publish-takes-number"):
                self.take_number()
            self.emit("full")
            return
        message = Message(self.take_number(), priority)
        self.lanes[priority].append(message)
        self.emit("accepted", message.seq)

    def on_receive(self) -> None:
        if self.held:
            if self.has("busy-receive-restarts-timer"):
                self.start("redeliver", REDELIVERY_MS, self.expire)
            self.emit("busy")
            return
        for lane in reversed(self.lanes):
            if lane:
                message = lane[0]
                if self.has("oldest-is-lowest-number"):
                    message = min(lane, key=lambda m: m.seq)
                lane.remove(message)
                self.deliver(message)
                return
        self.emit("empty")

    def deliver(self, message: Message) -> None:
        self.held = message
        message.tries += 1
        self.start("redeliver", REDELIVERY_MS, self.expire)
        self.emit("deliver", message.seq, message.tries)

    def release(self) -> None:
        self.held = None
        self.stop("redeliver")

    def bury(self, message: Message, counted: bool = True) -> None:
        if counted:
            self.dead = min(self.dead + 1, MAX_DEAD)
        self.emit("dead_letter", message.seq)

    def expire(self) -> None:
        message = self.held
        assert message is not None
        limit = MAX_TRIES + 1 if self.has("one-retry-too-many") else MAX_TRIES
        if message.tries < limit:
            self.deliver(message)
        else:
            self.release()
            self.bury(message)

    def on_ack(self, seq: int) -> None:
        if self.has("wrong-ack-stops-timer"):
            self.stop("redeliver")
        if self.held and self.held.seq == seq:
            self.release()
            self.emit("acked", seq)
        else:
            self.emit("unknown", seq)

    def on_nack(self, seq: int) -> None:
        message = self.held
        if message is None or message.seq != seq:
            self.emit("unknown", seq)
            return
        self.release()
        if message.tries >= MAX_TRIES:
            self.bury(message, counted=not self.has("nacked-dead-letter-not-counted"))
            return
        if self.has("nack-resets-tries"):
            message.tries = 0
        if self.has("nack-loses-priority"):
            message.priority = 0
        if self.has("nack-requeues-at-back"):
            self.lanes[message.priority].append(message)
        else:
            self.lanes[message.priority].appendleft(message)
        self.emit("requeued", seq)

    def on_purge(self) -> None:
        self.emit("purged", self.waiting())
        for lane in self.lanes:
            lane.clear()
        if self.has("purge-drops-in-flight"):
            self.release()

    def on_stats(self) -> None:
        self.emit("report", self.waiting(), self.dead)


if __name__ == "__main__":
    main(Mailbox)
