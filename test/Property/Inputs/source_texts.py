"""Texts in the Ambit language: the project's own, and random ones in a random layout."""
import itertools
import re

from additions import random_extended_chart
from charts import random_chart
from systems import random_system
from transition_systems import random_lts

MAKERS = [random_chart, random_extended_chart, random_system, random_lts]
PIECE = re.compile(r"""//[^\r\n]* | /\*.*?\*/ | "(?:\\.|[^"\\])*" | `(?:\\.|[^`\\])*`
                       | \d\w*(?:\.\d\w*)?(?:(?<=[eE])[-+]\d+)? | \w+
                       | \.\.\.? | -> | (?:<<|>>|[-+*/%&|^<>=!])= | ([-+&|<>])\1 | \S""",
                   re.X | re.S)


def pieces(text):
    """The tokens and comments."""
    return [found[0] for found in PIECE.finditer(text)]


def is_comment(piece):
    return piece.startswith(("//", "/*"))


def project_texts(root):
    """The name and text of each .amb file, such part of a test, and such block of the manual."""
    paths = [path for top in ("docs", "test", "tools") for path in sorted((root / top).rglob("*"))]
    for path in [root / "README.md", *paths]:
        name = path.relative_to(root)
        if path.suffix == ".amb":
            yield str(name), path.read_text()
        elif path.suffix == ".md":
            blocks = re.findall(r"(?ms)^```amb[^\n]*\n(.*?)^```", path.read_text())
            yield from ((f"{name}.d/{number}.amb", text) for number, text in enumerate(blocks))
        elif path.suffix == ".test":
            parts = re.split(r"(?m)^(?:#|//)--- (.*)\n", path.read_text(errors="replace"))
            yield from ((f"{name}.d/{part}", text) for part, text in zip(parts[1::2], parts[2::2])
                        if part.endswith(".amb"))


def random_model(rng):
    return rng.choice(MAKERS)(rng).text


def scrambled(rng, text):
    """The same tokens and comments, with other space and further comments between them."""
    numbers = itertools.count()
    density = rng.choice([0, 0.01, 0.05, 0.3])

    def space():
        return rng.choice(8 * [" "] + ["  ", "\t", "\n", "\n   ", "\n\n", " \n\n\n"])

    def comment():
        words = f"c{next(numbers)}" + rng.choice(
            ["", " größe", ' "', " ; } ] [", " // /*", " long" * rng.randrange(30)])
        return rng.choice([f"// {words}\n", f"/* {words} */", f"/* {words}\n   * more */"])

    def gap():
        found = space()
        while rng.random() < density:
            found += comment() + rng.choice(["", space()])
        return found

    return "".join(gap() + piece + "\n" * piece.startswith("//") for piece in pieces(text)) + gap()


def write_all(folder, texts):
    """Gives the paths."""
    paths = []
    for name, text in texts:
        paths.append(folder / name)
        paths[-1].parent.mkdir(parents=True, exist_ok=True)
        paths[-1].write_text(text, newline="")
    return paths
