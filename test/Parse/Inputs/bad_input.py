"""Bad files must end with a located message and status 2, and leave the earlier output whole."""
import re
import subprocess
import sys
from pathlib import Path

N = 100_000
folder, sample = Path(sys.argv[1]), Path(sys.argv[2]).read_bytes()
output = folder / "earlier.amb"


def chart(members):
    return f"statechart M {{ var x: int; input a; {members} }}".encode()


def action(code):
    return chart(f"state S {{ on a {{ {code} }} }}")


def chain(link, count):
    return "".join(link.format(i, i + 1) for i in range(count))


def run(name, content):
    (folder / name).write_bytes(content)
    output.write_text("earlier")
    return subprocess.run(["ambit", "convert", name, "-o", output], cwd=folder, text=True,
                          capture_output=True, errors="replace")


def refused(name, content, kind, find=re.match):
    result = run(name, content)
    located = find(rf"{name}:\d+:\d+: error: .* \[({kind})\]\n", result.stderr)
    if result.returncode != 2 or not located or output.read_text() != "earlier":
        sys.exit(f"{name}: status {result.returncode}\n{content[:200]!r}\n{result.stderr[:600]}")


for extension in ("amb", "aut", "dot"):
    refused(f"empty.{extension}", b"", "no-model|syntax")
    refused(f"binary.{extension}", bytes(range(256)), "not-text")
    refused(f"latin1.{extension}", "// größe".encode("latin-1"), "not-text")

TOO_DEEP = {
    "parentheses": action("x = " + "(" * N + "1" + ")" * N + ";"),
    "states": chart("state S { " * N + "}" * N),
    "sum": action("x = " + "+".join(["x"] * N) + ";"),
    "prefixes": action("x = " + "~" * N + "1;"),
    "suffixes": action("x" + "[0]" * N + " = 1;"),
    "conditionals": action("x = " + "true ? 1 : " * N + "0;"),
    "blocks": action("if (true) { " * N + "}" * N),
    "else-ifs": action("if (true) {} else " * N + "{}"),
    "types": chart("var y: " + "array[1] of " * N + "bool; state S;"),
    "indices": chart("var y: " + "array[" * N + "; state S;"),
    "constants": chart(chain("const c{} = c{};", 5000) + "const c5000 = 1; state S;"),
    "records": chart(chain("record r{} {{ f: r{} }}", 5000) + "type r5000 = bool; state S;"),
    "calls": chart(chain("procedure p{}() {{ p{}(); }}", 5000) + "procedure p5000() {} state S;"),
}
for name, content in TOO_DEEP.items():
    refused(f"{name}.amb", content, "too-large")

# Every call lacks its semicolon, and every repair meets the next.
refused("repairs.amb", action("emit b(" * N + ")" * N), "syntax")

# Names that the lost text declared are reported too, and come first.
for length in range(sample.index(b"\nstatechart") + 5, sample.rindex(b"}"), 61):
    refused("truncated.amb", sample[:length], "syntax|not-text", re.search)

# The limit itself is allowed, and what is printed can be read again.
DEEPEST = {
    "states": chart("state S { " * 256 + "}" * 256),
    "code": action("if (true) { " * 255 + "x = " + "(x - " * 255 + "1" + ")" * 255 + ";"
                   + "}" * 255),
}
for name, content in DEEPEST.items():
    if run(f"{name}.amb", content).returncode or run("again.amb", output.read_bytes()).returncode:
        sys.exit(f"{name}: refused at the limit")
