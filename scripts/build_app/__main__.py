"""Write the phone app to FOLDER, as static files for any host.

It needs Node.js with npm, and LLVM's wasm-ld. An earlier build in FOLDER is replaced.
"""

import json
from contextlib import suppress
from pathlib import Path

import click

from feudbot.errors import FeudbotError
from feudbot.rules import TileSet
from scripts.build_app import archives
from scripts.build_app.official import missing_lists, official_lists
from scripts.build_app.site import RELEASE, SERVICE_WORKER, site
from scripts.build_app.tools import check_tools


def _web_address(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is not None and not text.startswith(("https://", "http://")):
        raise click.BadParameter("it must begin with https:// or http://")
    return text


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--official", is_flag=True, help="Fetch COR and Norsk Ordbank, and build in those that come."
)
@click.option(
    "--source", metavar="URL", callback=_web_address, help="Where the app's source is, for a link."
)
def main(folder: Path, official: bool, source: str | None) -> None:
    check_tools()
    try:
        earlier = _earlier_build(folder)
        lists, failures = official_lists() if official else ({}, {})
        files = site(lists, source)
        archives.to_folder(files, folder)
        _remove(folder, earlier - files.keys())
    except (FeudbotError, OSError) as error:
        raise click.ClickException(str(error)) from None
    size = sum(map(len, files.values())) / 1e6
    click.echo(f"The app is in {folder}: {len(files)} files, {size:.1f} MB.")
    # The workflow's summary shows these lines as Markdown.
    for code in lists:
        click.echo(f"- {TileSet.of(code).name}: the official list is built in.")
    for code, cause in failures.items():
        name = missing_lists(lists)[code]
        click.echo(
            f"- {TileSet.of(code).name}: MISSING {name} ({cause}). The bundled list is used."
        )
    if not source:
        click.echo("- The licence page has no link to the source: give --source before publishing.")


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
