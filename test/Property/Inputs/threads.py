"""Random statecharts, widened until threads share their search, give the same bytes for any -j."""
import re
import subprocess

from harness import PROGRAM, for_seeds, small_chart

# Enough for a wide frontier, and fewer than any of the charts has.
LIMIT = "9000"
BITS = 14


def widened(text):
    """Adds bits that any input of a new kind flips. Too many ones are an error."""
    flips = "".join(f"on f{n} {{ ones += bits[{n}] ? -1 : 1; bits[{n}] = !bits[{n}]; }} "
                    for n in range(BITS))
    inputs = ", ".join(f"f{n}" for n in range(BITS))
    text = text.replace("event e;", f"event e; input {inputs}; var bits: bool[{BITS}];"
                        " var ones: 0..7;")
    return re.sub(r"^((initial )?(state|parallel) S0 \{)", r"\1" + flips, text, flags=re.M)


def check(_, text):
    for command in (["explore", "--format", "aut"], ["check", "--format", "json"],
                    ["generate", "--criterion", "all-configurations"]):
        one, *others = (
            subprocess.run([PROGRAM, *command, "-", "--from", "amb", "-j", threads,
                            "--max-configurations", LIMIT, "--time-limit", "1000"],
                           input=widened(text), capture_output=True, text=True)
            for threads in ("1", "2", "5"))
        assert f"stopped at {LIMIT} configurations" in one.stdout + one.stderr, one.stderr
        for other in others:
            assert (other.returncode, other.stderr) == (one.returncode, one.stderr), command
            assert other.stdout == one.stdout, command


for_seeds(lambda seed, rng: small_chart(rng, timers=seed % 2 == 1, choice=seed % 3 == 1), check)
