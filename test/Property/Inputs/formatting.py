"""formatting.py ROOT FOLDER COUNT: formatting loses nothing, and a second run changes nothing."""
import random
import re
import subprocess
import sys
from pathlib import Path

from charts import IMPORTED, IMPORTED_FILE
from harness import PROGRAM
from source_texts import is_comment, pieces, project_texts, random_model, scrambled, write_all


def ambit(*words):
    return subprocess.run([PROGRAM, *words], capture_output=True, text=True)


def models(path):
    """Each model of the file as the printer writes it, which is from the IR."""
    names = re.findall(r"\b(?:lts|statechart|system) (\w+)", " ".join(
        piece for piece in pieces(path.read_text()) if not is_comment(piece)))
    choices = [["--model", name] for name in names] if len(names) > 1 else [[]]
    return [ambit("convert", path, *choice).stdout for choice in choices]


def content(text):
    return [piece.rstrip() for piece in pieces(text)]


def check(paths, modelled):
    """Gives the files that have syntax errors."""
    before = {path: path.read_text() for path in paths}
    meanings = {path: models(path) for path in modelled}
    errors = ambit("format", "-i", *paths).stderr
    refused = [path for path in paths if f"{path}:" in errors]
    for path, text in before.items():
        assert path not in refused or path.read_text() == text, f"{path} is not left alone"
        assert content(path.read_text()) == content(text), f"{path} has other tokens or comments"
    for path, meaning in meanings.items():
        assert models(path) == meaning, f"{path} is another model"
    again = ambit("format", "--check", *(path for path in paths if path not in refused))
    assert again.returncode == 0, again.stderr
    print(f"{len(paths) - len(refused)} formatted, {len(refused)} refused, "
          f"{sum(map(any, meanings.values()))} with models")
    return refused


def check_one_layout(rng, folder, texts):
    """Without comments and blank lines, nothing of the author's layout is left."""
    def spaced(text):
        return "".join(piece + rng.choice([" ", " ", "\t ", "\n"])
                       for piece in pieces(text) if not is_comment(piece))

    first, second = (
        ambit("format", *write_all(folder / side, [(name, spaced(text)) for name, text in texts]))
        for side in ("first", "second"))
    assert first.returncode == 0 and first.stdout == second.stdout, first.stderr


def main():
    root, folder, count = Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3])
    rng = random.Random(1)
    own = list(project_texts(root))
    paths = write_all(folder / "own", own)
    files = [path for (name, _), path in zip(own, paths) if (root / name).exists()]
    assert not set(check(paths, files)) & set(files)

    # The project's files have constructs that random models lack.
    whole = [(name, text) for name, text in own if (root / name).exists()]
    assert not check(write_all(folder / "scrambled", [
        (name, scrambled(rng, text)) for name, text in whole]), [])
    check_one_layout(rng, folder, whole)

    write_all(folder / "random", [(IMPORTED_FILE, IMPORTED)])
    paths = write_all(folder / "random", [
        (f"{number}.amb", scrambled(rng, random_model(rng))) for number in range(count)])
    check(paths, paths)


if __name__ == "__main__":
    main()
