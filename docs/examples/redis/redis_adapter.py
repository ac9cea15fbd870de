#!/usr/bin/env python3
"""Connects `ambit run` to a Redis server, which it starts on the loopback interface and stops."""

import json
import socket
import subprocess
import sys
import tempfile
import time
from typing import Any

Output = dict[str, Any]

COMMANDS = {
    "multi": "MULTI", "exec": "EXEC", "discard": "DISCARD", "watch": "WATCH key",
    "unwatch": "UNWATCH", "get": "GET key", "set": "SET key {}", "del": "DEL key",
    "nonsense": "NONSENSE",
}
REASONS = {
    "nested": "Nested", "without MULTI": "NoMulti", "WATCH inside MULTI": "WatchInMulti",
    "unknown command": "UnknownCommand", "EXECABORT": "ExecAbort",
}


def output(name: str, *args: object) -> Output:
    return {"name": name, "args": args}


class Client:
    def __init__(self, port: int) -> None:
        self.stream = socket.create_connection(("127.0.0.1", port)).makefile("rwb")

    def send(self, command: str) -> None:
        self.stream.write(command.encode() + b"\r\n")
        self.stream.flush()

    def line(self) -> str:
        return self.stream.readline().decode().rstrip()

    def call(self, command: str) -> list[Output]:
        self.send(command)
        return self.reply()

    def reply(self) -> list[Output]:
        """One reply of the server, as the model's outputs."""
        line = self.line()
        kind, text = line[0], line[1:]
        if kind == "+":
            return [output(text.lower())]
        if kind == "-":
            return [output("error", next((r for key, r in REASONS.items() if key in text), text))]
        if kind == ":":
            return [output("deleted", int(text))]
        if text == "-1":
            return [output("nil")]
        if kind == "$":
            return [output("holds", int(self.line()))]
        parts = [part for _ in range(int(text)) for part in self.reply()]
        return [output("results", int(text)), *parts]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def serve(server: subprocess.Popen[bytes], port: int) -> None:
    while True:
        try:
            client, other = Client(port), Client(port)
            break
        except ConnectionRefusedError:
            if server.poll() is not None:
                sys.exit("redis-server did not start")
            time.sleep(0.005)

    for line in sys.stdin:
        request = json.loads(line)
        outputs = []
        if request.get("reset"):
            client.call("RESET")
            client.call("DEL key")
        for message in request.get("input", []):
            if message["name"] == "otherClientSets":
                other.call(COMMANDS["set"].format(*message["args"]))
            else:
                outputs += client.call(COMMANDS[message["name"]].format(*message["args"]))
        print(json.dumps({"output": outputs}), flush=True)


def main() -> None:
    port = free_port()
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(
            ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", "",
             "--dir", folder], stdin=subprocess.DEVNULL, stdout=sys.stderr) as server:
        try:
            serve(server, port)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
