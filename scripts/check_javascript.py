"""Biome and `tsc --checkJs` on all JavaScript but that listed in .ci/older-javascript.txt.

npm ci && python -m scripts.check_javascript [--write]
"""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BIOME = ["node", "node_modules/@biomejs/biome/bin/biome"]
TSC = ["node", "node_modules/typescript/bin/tsc"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="format, and apply the safe fixes")
    options = parser.parse_args()
    older = set((ROOT / ".ci" / "older-javascript.txt").read_text(encoding="utf-8").splitlines())
    newer = [file for file in _all_files() if file not in older]
    # Given no file, Biome would take them all.
    passed = [_is_in_style(newer, options.write), _is_well_typed(older)] if newer else []
    print(f"{len(newer)} JavaScript files {'pass' if all(passed) else 'were checked, and fail'}.")
    sys.exit(not all(passed))


def _all_files() -> list[str]:
    folders = json.loads((ROOT / "jsconfig.json").read_bytes())["include"]
    found = (file for folder in folders for file in (ROOT / folder).rglob("*"))
    scripts = (file for file in found if file.suffix in (".js", ".mjs", ".cjs", ".ts"))
    return sorted(file.relative_to(ROOT).as_posix() for file in scripts)


def _is_in_style(files: list[str], write: bool) -> bool:
    command = [*BIOME, "check", "--error-on-warnings", *(["--write"] if write else []), *files]
    return subprocess.run(command, cwd=ROOT).returncode == 0


def _is_well_typed(older: set[str]) -> bool:
    """tsc cannot leave out a file that another imports, so its errors there are dropped."""
    command = [*TSC, "--project", "jsconfig.json", "--pretty", "false"]
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8")
    errors = re.findall(r"^\S.*\n(?: .*\n)*", done.stdout, re.MULTILINE)
    counted = [error for error in errors if error.partition("(")[0] not in older]
    print(*counted, sep="", end="")
    has_crashed = done.returncode != 0 and not errors
    return not counted and not has_crashed


if __name__ == "__main__":
    main()
