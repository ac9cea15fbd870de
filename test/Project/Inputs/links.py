"""Prints what is wrong with the links of README.md and docs/*.md below the given folder."""
import re
import sys
from pathlib import Path


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)}


def links(page):
    targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    return [target for target in targets if not re.match(r"\w+:", target)]


root = Path(sys.argv[1])
readme, pages = root / "README.md", sorted(root.glob("docs/*.md"))
problems = [f"README.md does not list {page.name}"
            for page in pages if f"docs/{page.name}" not in links(readme)]
for page in [readme, *pages]:
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            problems.append(f"{page.name}: {link} leads nowhere")
sys.exit("\n".join(problems) or 0)
