"""Whether the README's install command finds a wheel of every dependency, on other platforms.

    pip install uv && python -m scripts.check_wheels

It asks uv, because pip would evaluate the environment markers for this computer.
"""

import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_MACOS = "12.0"
# As uv names them, each with the oldest and the newest Python that is promised.
PLATFORMS = {
    "x86_64-apple-darwin": ("3.11", "3.13"),
    "aarch64-apple-darwin": ("3.11", "3.14"),
    "x86_64-pc-windows-msvc": ("3.11", "3.14"),
    "aarch64-pc-windows-msvc": ("3.12", "3.14"),
}


def main() -> None:
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    if not (command := re.search(r"/pip install (.*?)\. && \S*feudbot ", readme)):
        sys.exit("The README has no command that installs feudbot and runs it.")
    flags = shlex.split(command[1])
    targets = [(platform, python) for platform in PLATFORMS for python in PLATFORMS[platform]]
    with ThreadPoolExecutor(len(targets)) as pool:  # they mostly wait for the registry
        if not all(pool.map(lambda target: _takes_wheels(flags, *target), targets)):
            sys.exit(f"`pip install {command[1]}.` does not get wheels everywhere.")


def _takes_wheels(flags: list[str], platform: str, python: str) -> bool:
    """First choose versions as the command would, and then ask for a wheel of each."""
    target = ["--python-platform", platform, "--python-version", python]
    try:
        pins = _resolved([*target, "pyproject.toml", *flags])
        _resolved([*target, "-", "--only-binary", ":all:"], pins)
    except subprocess.CalledProcessError as error:
        print(f"{platform}, Python {python}: {error.stderr}")
        return False
    chosen = " ".join(re.findall(r"^(?:numba|opencv)\S*", pins, re.MULTILINE))
    print(f"{platform}, Python {python}: {chosen}")
    return True


def _resolved(arguments: list[str], given: str = "") -> str:
    return subprocess.run(
        [sys.executable, "-m", "uv", "pip", "compile", "-q", "--prerelease=disallow", *arguments],
        cwd=ROOT,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
        input=given,
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout


if __name__ == "__main__":
    main()
