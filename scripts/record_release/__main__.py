"""The command: choose the checkout, record it, and write the file."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from scripts import record_release
from scripts.record_release.browser import record
from scripts.record_release.stage import RECORDINGS

_DEPTH = 4  # down to here each item gets a line, so that a stored entry is one line to search in


def main() -> None:
    parser = argparse.ArgumentParser(
        description=record_release.__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--commit", help="its name, where the checkout has no git history")
    options = parser.parse_args()
    checkout = options.checkout.resolve()
    if not (checkout / "feudbot" / "__init__.py").is_file():
        parser.error(f"{checkout} is no checkout of feudbot")
    asked = ["git", "-C", checkout, "rev-parse", "--short=7", "HEAD"]
    commit = options.commit or subprocess.check_output(asked, encoding="utf-8").strip()
    sys.path.insert(0, str(checkout))
    file = RECORDINGS / f"browser-{commit}.json"
    file.write_text(f"{_dumped(record(), _DEPTH)}\n", encoding="utf-8", newline="\n")
    print(f"Wrote {file}")


def _dumped(value: Any, depth: int, indent: str = "") -> str:
    if not (depth and value and isinstance(value, dict | list)):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    inner = f"{indent} "
    if isinstance(value, list):
        lines = [inner + _dumped(item, depth - 1, inner) for item in value]
    else:
        lines = [
            f"{inner}{_dumped(k, 0)}: {_dumped(v, depth - 1, inner)}" for k, v in value.items()
        ]
    opening, closing = "[]" if isinstance(value, list) else "{}"
    return "\n".join([opening, ",\n".join(lines), indent + closing])


if __name__ == "__main__":
    main()
