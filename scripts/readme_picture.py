"""Redraw the README's picture and rewrite its example, by running the command itself.

Run from a checkout with feudbot installed:  python scripts/readme_picture.py
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXAMPLE = "fixtures/danish.png --strategy reply"
PICTURE = "docs/advice.png"
SHOWN_ROWS = 3


def advice() -> str:
    """As a new user gets it, with no words of their own."""
    command = [sys.executable, "-m", "feudbot", *EXAMPLE.split(), "--image", PICTURE]
    with tempfile.TemporaryDirectory() as home:
        plain = {"FEUDBOT_HOME": home, "COLUMNS": "90", "PYTHONIOENCODING": "utf-8"}
        return subprocess.check_output(command, cwd=ROOT, env=os.environ | plain, encoding="utf-8")


def excerpt(output: str) -> str:
    """The verdict and the top of the table. The picture shows the board."""
    paragraphs = output.split("\n\n")
    at = next(at for at, text in enumerate(paragraphs) if text.startswith("Play "))
    table = paragraphs[at + 1].splitlines()[: 1 + SHOWN_ROWS]
    return "\n".join([f"$ feudbot {EXAMPLE}", "...", paragraphs[at], "", *table, "..."])


def main() -> None:
    readme, block = ROOT / "README.md", f"```console\n{excerpt(advice())}\n```"
    old = readme.read_text(encoding="utf-8")
    new, found = re.subn(r"```console\n.*?```", lambda _: block, old, count=1, flags=re.DOTALL)
    if not found:
        sys.exit("README.md has no console block to put the example in.")
    readme.write_text(new, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
