"""`feudbot analyze`: games, turn by turn."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from feudbot.batch.files import read_file
from feudbot.batch.folders import positions_in, screenshots_in
from feudbot.cli import inputs, options, output, pictures, progress, word_lists
from feudbot.cli.name import named_or_none
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules.reading import Reading
from feudbot.service import settings
from feudbot.threads import cores, each

if TYPE_CHECKING:
    from feudbot.review.game_report import Analysis


@click.command()
@click.argument("files", nargs=-1, required=True, metavar=Message("metavar_files"))
@click.option("--html", type=options.place, metavar=Message("metavar_page"))
@click.option("--recursive", is_flag=True)
@options.language
@options.word_choice
@options.thinking
@options.as_json
def analyze(
    files: tuple[str, ...],
    html: Path | None,
    recursive: bool,
    language: str | None,
    as_json: bool,
    **given: Any,
) -> None:
    if html:
        check_page(html)
    paths = positions_named(files, recursive)
    from feudbot.games.names import name_of
    from feudbot.review import analysis
    from feudbot.review.consult import WordChoice, check_choices
    from feudbot.review.game_report import with_names

    analysis.check_count(len(paths))
    words = WordChoice(given.pop("word_file"), given.pop("without"))
    thinking = replace(analysis.BRIEF, **given)
    check_choices(words, thinking)
    readings, errors = _read(paths, language, thinking.threads)
    found = analysis.analyze(
        readings, words, thinking, progress=progress.Bar(Message("busy_thinking")).show
    )
    named = named_or_none()
    found = with_names(found, lambda game: name_of(named, *(shot.position for shot in game)))
    found = replace(found, errors=tuple(errors))
    show_analysis(found, html, as_json)
    if words.file is None and not as_json:
        word_lists.offer_official_list(readings[0][1].position.language)


def show_analysis(
    found: "Analysis", html: Path | None, as_json: bool, id: str | None = None
) -> None:
    """With the `id` of its one game, the JSON is that game's alone."""
    if html:
        from feudbot.render.html.analysis import analysis_html

        pictures.save(html, analysis_html(found).encode())
    if as_json:
        from feudbot.render.json.analysis import analysis_json
        from feudbot.render.sentences.analysis import doubt_lines, left_out

        whole = analysis_json(found)
        output.say_json(whole if id is None else {"id": id, **whole["games"][0]})
        for line in [*left_out(found), *(x for game in found.games for x in doubt_lines(game))]:
            output.warn(line)
    else:
        from feudbot.render.terminal.analysis import AnalysisView

        output.show(AnalysisView(found))
        if html:
            output.say(Message("page_saved", file=str(html)))


def check_page(path: Path) -> None:
    """Refuse a bad `--html` before the thinking, so that none of it is wasted."""
    from feudbot.render.html.analysis import is_own_page

    if not path.parent.is_dir():
        raise FeudbotError(Message("page_folder_missing", folder=str(path.parent)))
    if path.exists() and not (path.is_file() and is_own_page(path)):
        raise FeudbotError(Message("page_not_ours", file=str(path)))


def positions_named(names: Sequence[str], recursive: bool) -> list[Path]:
    paths = inputs.gathered(names, lambda f: sorted(screenshots_in(f) + positions_in(f)), recursive)
    if not paths:
        raise FeudbotError(Message("folder_has_no_screenshot", folder=names[0]))
    for path in paths:
        if not os.path.lexists(path):  # a slip in a name would pass for a missing screenshot
            read_file(path)
    return paths


def _read(
    paths: Sequence[Path], language: str | None, threads: int | None
) -> tuple[list[tuple[str, Reading]], list[tuple[str, str]]]:
    """The readings and the errors, each with its file's name."""
    from feudbot.review.reading import Overrides, read_position

    def read(path: Path) -> Reading | str:
        try:
            return read_position(read_file(path), Overrides(language), prefer=prefer)
        except FeudbotError as error:
            return error.message  # without the traceback, which holds the picture

    prefer, bar = settings.last_language(), progress.Bar(Message("busy_reading"))
    readings, errors = [], []
    for path, result in zip(paths, each(read, paths, threads or cores()), strict=True):
        if isinstance(result, str):
            errors.append((str(path), result))
        else:
            readings.append((str(path), result))
        bar.show(len(readings) + len(errors), len(paths))
    if not readings:
        name, error = errors[0]
        none = Message("no_file_usable", count=len(paths), file=name, why=error)
        raise FeudbotError(none if len(paths) > 1 else error)
    return readings, errors
