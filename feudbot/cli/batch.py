"""`feudbot batch`: many screenshots, a row each."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from feudbot.batch.folders import positions_in, screenshots_in
from feudbot.cli import inputs, options, output, pictures, progress, voice
from feudbot.cli.group import REFUSED
from feudbot.cli.name import named_or_none
from feudbot.errors import FeudbotError
from feudbot.messages import Message, say
from feudbot.render import batch as rows
from feudbot.render.json.advice import Json
from feudbot.render.text import one_line
from feudbot.rules import Position
from feudbot.service import settings

if TYPE_CHECKING:
    from feudbot.batch.job import Batch
    from feudbot.games.names import NamedGame

_JSON_NAMES = {".json", ".jsonl", ".ndjson"}


@click.command()
@click.argument("files", nargs=-1, required=True, metavar=Message("metavar_files"))
@click.option("--csv", "as_csv", is_flag=True)
@options.as_json
@click.option("--out", type=options.place, metavar=Message("metavar_file"))
@click.option("--images", type=options.place, metavar=Message("metavar_dir"))
@click.option("--labels", is_flag=True)
@click.option("--latest", is_flag=True)
@click.option("--recursive", is_flag=True)
@click.option("--quick", is_flag=True)
@options.language
@options.word_choice
@options.opponent
@options.thinking
def batch(
    files: tuple[str, ...],
    as_csv: bool,
    as_json: bool,
    out: Path | None,
    images: Path | None,
    labels: bool,
    latest: bool,
    recursive: bool,
    quick: bool,
    language: str | None,
    **given: Any,
) -> None:
    if as_csv and as_json:
        raise click.UsageError(say("usage_csv_or_json"))
    paths = _paths(files, recursive, out, images)
    targets = _picture_paths(paths, images) if images else {}
    cores = given.pop("threads")
    work = _batch(given, language, labels, quick)
    named = named_or_none()
    newest = _latest(work, paths, cores, named) if latest else {}
    paths = list(newest) or paths
    total = Counter[str]()
    with ExitStack() as stack:
        if out is None:
            write = _printer(paths, [game.name for game in named], as_csv, as_json)
        else:
            from feudbot.cli.resume import opened

            as_json = as_json or (not as_csv and out.suffix.lower() in _JSON_NAMES)
            stamps = work.stamps(paths, str(images))
            results = stack.enter_context(opened(out, as_json, stamps, keep_others=not latest))
            paths, write = [path for path in paths if path not in results.done], results.add
            total = sum(results.done.values(), total)
        if total:
            output.warn(
                Message("batch_resumed", file=str(out), rows=total["rows"], left=len(paths))
            )
        total += _run(work, paths, cores, targets, lambda row: write(_named(row, newest, named)))
    for line in rows.totals(total, labels):
        (output.warn if as_csv or as_json else output.say)(line)
    if total["errors"]:
        sys.stdout.flush()
        click.get_current_context().exit(REFUSED)


def _paths(
    names: Sequence[str], recursive: bool, out: Path | None, images: Path | None
) -> list[Path]:
    paths = inputs.gathered(
        names, lambda f: screenshots_in(f) or positions_in(f), recursive, images
    )
    if out and out.exists():  # a pattern such as * finds it on the second run
        paths = [p for p in paths if p.name != out.name or p.resolve() != out.resolve()]
    if not paths:
        raise FeudbotError(Message("folder_has_no_screenshot", folder=names[0]))
    return paths


def _picture_paths(paths: Sequence[Path], folder: Path) -> dict[Path, Path]:
    """NAME-advice.png for each, numbered where names repeat. Checked before any work is done."""
    targets, seen = {}, Counter[str]()
    for path in paths:
        seen[path.stem.casefold()] += 1
        repeat = seen[path.stem.casefold()]
        number = f"-{repeat}" if repeat > 1 else ""
        targets[path] = folder / f"{path.stem}-advice{number}.png"
        if os.path.lexists(targets[path]) and not pictures.may_replace(targets[path]):
            raise FeudbotError(Message("batch_picture_not_ours", file=str(targets[path])))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = error.strerror or str(error)
        raise FeudbotError(Message("folder_not_made", folder=str(folder), cause=cause)) from None
    return targets


def _batch(given: dict[str, Any], language: str | None, labels: bool, quick: bool) -> "Batch":
    # Each file gets one core, so these libraries' own threads would only be in the way.
    for name in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(name, "1")
    from feudbot.batch.job import QUICK_EFFORT, Batch
    from feudbot.review.consult import WordChoice, check_choices
    from feudbot.strategy.opponent.model import of_level
    from feudbot.strategy.thinking import Thinking

    given["opponent"] = given["opponent"] and of_level(given["opponent"])
    words = WordChoice(given.pop("word_file"), given.pop("without"))
    thinking = Thinking(**given, threads=1, effort=QUICK_EFFORT if quick else Thinking.effort)
    check_choices(words, thinking)
    return Batch(words, thinking, language, settings.last_language(), labels)


def _latest(
    work: "Batch", paths: Sequence[Path], cores: int | None, named: Sequence["NamedGame"]
) -> dict[Path, str | None]:
    from feudbot.batch.latest import latest_of_games
    from feudbot.batch.workers import in_order
    from feudbot.review.analysis import MOST_SHOTS

    if len(paths) > MOST_SHOTS:
        raise FeudbotError(Message("batch_too_many_to_sort", count=len(paths), most=MOST_SHOTS))
    read, bar = [], progress.Bar(Message("busy_reading"))
    with closing(in_order(work.read_or_none, paths, cores)) as readings:
        for path, reading in zip(paths, readings, strict=True):
            read.append((path, reading))
            bar.show(len(read), len(paths))
    newest = latest_of_games(read, work.words, named)
    if older := len(paths) - len(newest):
        output.warn(Message("batch_older_left_out", count=older))
    return newest


def _named(row: Json, newest: dict[Path, str | None], named: Sequence["NamedGame"]) -> Json:
    from feudbot.games.names import name_of

    name = newest.get(Path(row["file"]))
    if named and not newest and "position" in row:
        name = name_of(named, Position.from_dict(row["position"]))
    return row | {"game_name": name}


def _printer(
    paths: Sequence[Path], games: Sequence[str], as_csv: bool, as_json: bool
) -> Callable[[Json], None]:
    if as_json:
        return output.say_json
    if as_csv:
        _say_csv(rows.CSV_HEAD.removeprefix(rows.BOM) if sys.stdout.isatty() else rows.CSV_HEAD)
        return lambda row: _say_csv(rows.csv_line(rows.cells(voice.for_programs(row))))
    table = rows.BatchTable([one_line(str(path)) for path in paths], games)
    output.say(table.heading)
    return lambda row: output.say(table.line(row))


def _say_csv(line: str) -> None:
    """Write bytes, so that it is UTF-8 with CSV's line ends on any system."""
    progress.clear()
    sys.stdout.buffer.write(line.encode())


def _run(
    work: "Batch",
    paths: Sequence[Path],
    cores: int | None,
    targets: dict[Path, Path],
    write: Callable[[Json], None],
) -> Counter[str]:
    from feudbot.batch.workers import in_order

    total, bar = Counter[str](), progress.Bar(Message("busy_advising"))
    bar.show(0, len(paths))
    advised = partial(rows.row_and_picture, work, bool(targets))
    with closing(in_order(advised, paths, cores)) as results:
        for path, (row, picture) in zip(paths, results, strict=True):
            if picture:  # before its row, which says that the file is done
                pictures.save(targets[path], picture)
            write(row | {"image": str(targets[path]) if picture else None})
            sys.stdout.flush()
            total += rows.counts(rows.cells(row))
            bar.show(total["rows"], len(paths))
    return total
