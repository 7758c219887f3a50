"""Sets of files, in memory and packed. The same files always pack to the same bytes."""

import gzip
import io
import tarfile
import zipfile
from pathlib import Path

Files = dict[str, bytes]  # by path, with forward slashes


def from_folder(folder: Path) -> Files:
    found = (file for file in sorted(folder.rglob("*")) if file.is_file())
    files = {file.relative_to(folder).as_posix(): file for file in found}
    return {name: file.read_bytes() for name, file in files.items() if "__pycache__" not in name}


def to_folder(files: Files, folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def from_zip(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def to_zip(files: Files) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()


def from_tar(data: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        return {m.name: file.read() for m in archive if (file := archive.extractfile(m))}


def to_tar(files: Files) -> bytes:
    """As plain as `static/app/archives.js` needs it."""
    with tarfile.open(None, "w", packed := io.BytesIO(), format=tarfile.USTAR_FORMAT) as archive:
        for name in sorted(files):
            if len(name.encode()) >= tarfile.LENGTH_NAME:
                raise ValueError(f"{name} is too long a name")
            member = tarfile.TarInfo(name)
            member.size = len(files[name])
            archive.addfile(member, io.BytesIO(files[name]))
    return packed.getvalue()


def to_gzipped_tar(files: Files) -> bytes:
    return gzip.compress(to_tar(files), mtime=0)


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}
