"""grammar.py ROOT FOLDER COUNT: the generated lexer and parser read texts as Ambit does."""
import collections
import random
import subprocess
import sys
from pathlib import Path

from source_texts import pieces, project_texts, random_model, scrambled, write_all

FRAGMENTS = [*"0123456789", *"eExXbs_ .+-*/<>=&|!\"`\\\n[],;", "0x", "..", "é", "×", "→", "あ"]


def damaged(rng, text):
    """With one token dropped, doubled or put in another's place."""
    words = pieces(text) or [";"]
    at = rng.randrange(len(words))
    words[at:at + 1] = rng.choice([[], 2 * [words[at]], [rng.choice(words)]])
    return "\n".join(words)


def main():
    root, folder, count = Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3])
    rng = random.Random(1)
    own = list(project_texts(root))
    short = [text for _, text in own if len(text) < 1500]
    texts = {
        "own": own,
        "random": [(f"{n}.amb", scrambled(rng, random_model(rng))) for n in range(count)],
        "damaged": [(f"{n}.amb", damaged(rng, rng.choice(short))) for n in range(5 * count)],
        "characters": [(f"{n}.amb", "".join(rng.choices(FRAGMENTS, k=6)))
                       for n in range(50 * count)]}
    for kind, named in texts.items():
        lines = subprocess.check_output(
            ["ambit-compare-grammar", *write_all(folder / kind, named)], text=True).splitlines()
        differing = [line for line in lines if not line.endswith((": accepted", ": refused"))]
        assert not differing and len(lines) == len(named), "\n".join(differing)
        verdicts = collections.Counter(line.split()[-1] for line in lines)
        print(f"{kind}: {verdicts['accepted']} accepted, {verdicts['refused']} refused")


if __name__ == "__main__":
    main()
