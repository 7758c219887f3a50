"""Write the phone app to FOLDER, as static files for any host.

It needs Node.js with npm, and LLVM's wasm-ld. An earlier build in FOLDER is replaced.
"""

import json
from contextlib import suppress
from pathlib import Path

import click

from feudbot.errors import FeudbotError
from scripts.build_app import archives, python
from scripts.build_app.site import RELEASE, SERVICE_WORKER, site
from scripts.build_app.tools import check_tools


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--official", is_flag=True, help="Fetch COR and Norsk Ordbank, and build them in.")
def main(folder: Path, official: bool) -> None:
    check_tools()
    try:
        earlier = _earlier_build(folder)
        files = site(python.official_lists() if official else {})
        archives.to_folder(files, folder)
        _remove(folder, earlier - files.keys())
    except (FeudbotError, OSError) as error:
        raise click.ClickException(str(error)) from None
    size = sum(map(len, files.values())) / 1e6
    click.echo(f"The app is in {folder}: {len(files)} files, {size:.1f} MB.")


def _earlier_build(folder: Path) -> set[str]:
    """Its files. Others, such as a host's own settings, are left alone."""
    with suppress(OSError, ValueError, LookupError):
        line = (folder / SERVICE_WORKER).read_text(encoding="utf-8").partition(";\n")[0]
        names = set(json.loads(line.removeprefix(RELEASE))["hashes"])
        return names & {file.relative_to(folder).as_posix() for file in folder.rglob("*")}
    if theirs := sorted([*folder.glob("*.html"), *folder.glob(SERVICE_WORKER)]):
        raise click.ClickException(f"{theirs[0]} is not the app's: name a new folder.")
    return set()


def _remove(folder: Path, names: set[str]) -> None:
    for name in names:
        (folder / name).unlink()
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):  # it is not empty yet
                (folder / parent).rmdir()


if __name__ == "__main__":
    main()
