"""The packages that the lists are made from, downloaded and unpacked but never installed."""

import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

DOWNLOADS = Path(__file__).resolve().parents[2] / "build" / "word-sources"


@dataclass(frozen=True)
class Package:
    registry: Literal["Debian", "npm", "PyPI"]
    name: str
    version: str
    licence: str

    def file(self, pattern: str) -> Path:
        return self.files(pattern)[0]

    def files(self, pattern: str) -> list[Path]:
        folder = DOWNLOADS / self.name
        if not folder.is_dir():
            self._download(folder)
        if not (found := sorted(path for path in folder.rglob(pattern) if path.is_file())):
            raise SystemExit(f"{self.name} has no file {pattern}.")
        return found

    def lines(self, pattern: str, encoding: str = "utf-8") -> list[str]:
        texts = (path.read_text(encoding=encoding) for path in self.files(pattern))
        return [line for text in texts for line in text.splitlines()]

    def _download(self, folder: Path) -> None:
        pip = [sys.executable, "-m", "pip", "download", "--no-deps"]
        command = {
            "Debian": ["apt-get", "download", f"{self.name}={self.version}"],
            "npm": ["npm", "pack", f"{self.name}@{self.version}"],
            "PyPI": [*pip, f"{self.name}=={self.version}"],
        }[self.registry]
        DOWNLOADS.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=DOWNLOADS) as scratch:
            run(*command, folder=Path(scratch))
            [archive] = Path(scratch).iterdir()
            unpacked = Path(scratch, "unpacked")
            if self.registry == "Debian":
                run("dpkg-deb", "--extract", archive, unpacked)
            else:
                shutil.unpack_archive(archive, unpacked, "zip" if self.registry == "PyPI" else None)
            unpacked.rename(folder)


def run(*command: str | Path, folder: Path | None = None, text: str | None = None) -> str:
    done = subprocess.run(command, cwd=folder, input=text, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise SystemExit(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout
