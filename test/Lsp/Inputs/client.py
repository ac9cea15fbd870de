"""A small editor, which speaks to `ambit lsp` and counts columns for itself."""
import json
import re
import signal
import subprocess
from pathlib import Path

# A message that never comes must fail the test, and not hold up all the others.
signal.alarm(900)

LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]*$")


def same(found, expected, context=""):
    assert found == expected, f"{context}\nfound    {found!r}\nexpected {expected!r}"


def position(text, offset):
    lines = re.split(r"\r\n|\r|\n", text[:offset])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def offset(text, at):
    lines = LINE.findall(text)
    before = lines[at["line"]].encode("utf-16-le")[:2 * at["character"]].decode("utf-16-le")
    return sum(map(len, lines[:at["line"]])) + len(before)


def span(text, extent):
    return offset(text, extent["start"]), offset(text, extent["end"])


def edited(text, edits):
    for (start, end), new in sorted(((span(text, each["range"]), each["newText"])
                                     for each in edits), reverse=True):
        text = text[:start] + new + text[end:]
    return text


def uri(name):
    return name if re.match(r"\w+:", str(name)) else Path(name).absolute().as_uri()


class Refused(Exception):
    pass


class Editor:
    def __init__(self, *options, capabilities=None, starts=True):
        self.process = subprocess.Popen(["ambit", "lsp", *options], stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE)
        self.texts, self.problems, self.answered, self.count = {}, {}, {}, 0
        if starts:
            self.ask("initialize", rootUri=uri("."), capabilities=capabilities or {})
            self.tell("initialized")

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if failure:
            self.process.kill()
            return
        self.ask("shutdown")
        self.tell("exit")
        same(self.process.wait(), 0)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, body):
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def tell(self, method, number=None, **params):
        message = {"jsonrpc": "2.0", "method": method, "params": params}
        self.send(json.dumps(message | ({"id": number} if number else {})).encode())

    def read(self):
        header = self.process.stdout.readline()
        assert header, f"the server ended with {self.process.wait()}"
        same(self.process.stdout.readline(), b"\r\n")
        message = json.loads(self.process.stdout.read(int(header.split(b":")[1])).decode())
        if message.get("method") == "textDocument/publishDiagnostics":
            self.problems[message["params"]["uri"]] = message["params"]["diagnostics"]
            self.answered[message["params"]["uri"]] = message["params"].get("version")
        return message

    def ask(self, method, **params):
        self.count += 1
        self.tell(method, self.count, **params)
        while (message := self.read()).get("id") != self.count:
            pass
        if "error" in message:
            raise Refused(message["error"]["code"], message["error"]["message"])
        return message["result"]

    def about(self, name, method, at=None, **params):
        """`at` is an offset, or the text that starts there."""
        if at is not None:
            text = self.texts[name]
            params["position"] = position(text, at if isinstance(at, int) else text.index(at))
        return self.ask(f"textDocument/{method}", textDocument={"uri": uri(name)}, **params)

    def settle(self, name):
        """Waits for the latest version's diagnostics, and those that were sent with them."""
        version = self.count
        while self.answered.get(uri(name)) != version:
            self.read()
        self.about(name, "hover", 0)

    def open(self, name, text=None):
        self.texts[name] = Path(name).read_bytes().decode() if text is None else text
        self.count += 1
        self.tell("textDocument/didOpen", textDocument={
            "uri": uri(name), "languageId": "ambit", "version": self.count,
            "text": self.texts[name]})
        self.settle(name)

    def replace(self, name, old, new):
        text = self.texts[name]
        start = text.index(old)
        extent = {"start": position(text, start), "end": position(text, start + len(old))}
        self.texts[name] = text.replace(old, new, 1)
        self.count += 1
        self.tell("textDocument/didChange", textDocument={"uri": uri(name), "version": self.count},
                  contentChanges=[{"range": extent, "text": new}])
        self.settle(name)

    def save(self, name):
        self.tell("textDocument/didSave", textDocument={"uri": uri(name)})

    def text(self, name):
        if name in self.texts:
            return self.texts[name]
        return Path(name).read_bytes().decode("utf-8-sig")

    def marked(self, name):
        """The code of each diagnostic, and the text that it marks."""
        text = self.text(name)
        return sorted((each["code"], text[slice(*span(text, each["range"]))])
                      for each in self.problems.get(uri(name), []))

    def renamed(self, name, at, new, others=()):
        """The texts of the files that change."""
        changes = self.about(name, "rename", at, newName=new)["changes"]
        names = {uri(each): each for each in [name, *others]}
        return {names[each]: edited(self.text(names[each]), changes[each]) for each in changes}

    def refusal(self, name, at, new):
        try:
            changes = self.about(name, "rename", at, newName=new)
        except Refused as refusal:
            return refusal.args[1]
        raise AssertionError(f"{at} became {new}: {changes}")
