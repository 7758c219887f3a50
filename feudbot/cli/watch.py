"""`feudbot watch`: advice for each new screenshot."""

import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from feudbot.cli import inputs, options, output, pictures, progress
from feudbot.cli.best import say_last_move
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.render.text import one_line
from feudbot.review.report import Report
from feudbot.strategy.opponent.model import Level


@click.command()
@click.argument("folder", type=options.place, metavar=Message("metavar_folder"))
@options.language
@options.coach
@options.parts
@options.word_choice
@options.opponent
@options.thinking
@pictures.image
@options.no_history
@options.as_json
def watch(
    folder: Path,
    language: str | None,
    coached: bool | None,
    opponent: Level | None,
    image: Path | None,
    parts: bool,
    no_history: bool,
    as_json: bool,
    **given: Any,
) -> None:
    from feudbot.batch.watcher import Watcher
    from feudbot.review.consult import WordChoice, check_choices, consult
    from feudbot.review.reading import Overrides
    from feudbot.service.warm_up import warm_up
    from feudbot.strategy.thinking import Thinking

    words, thinking = WordChoice(given.pop("word_file"), given.pop("without")), Thinking(**given)
    watcher = Watcher(folder, lambda data: inputs.read_input(data, None, Overrides(language)))
    check_choices(words, thinking)
    progress.busy(Message("busy_warming_up"))
    warm_up(language, words, thinking)
    output.warn(Message("watching", folder=str(folder)))
    for path, found in watcher.arrivals():
        try:
            if isinstance(found, FeudbotError):
                raise found
            progress.busy(Message("busy_thinking"))
            run = replace(found, path=path).prepared(words, not no_history)
            is_coached = run.chosen(coached)
            report = consult(run.reading, run.words, run.against(opponent, thinking))
            report = run.tried(report) if is_coached else run.told(report)
            if as_json:
                report = replace(report, history=(*report.history, *run.last_move(thinking)))
            _show(path, report, is_coached, image, parts, as_json)
            if not as_json:
                say_last_move(run, thinking)
        except FeudbotError as error:
            if as_json:
                output.say_json({"file": str(path), "error": error.message, "code": error.code})
            output.warn(Message("about_file", file=one_line(path.name), what=error.message))
        sys.stdout.flush()


def _show(
    path: Path, report: Report, is_coached: bool, image: Path | None, parts: bool, as_json: bool
) -> None:
    from rich.rule import Rule
    from rich.text import Text

    from feudbot.render.forms import report_json
    from feudbot.render.json.coaching import coaching_json
    from feudbot.render.picture import advice_picture, coaching_picture
    from feudbot.render.terminal.advice import ReportView
    from feudbot.render.terminal.coaching import CoachingView

    if image:
        if image.exists() and not pictures.may_replace(image):
            raise FeudbotError(Message("picture_no_longer_ours", file=str(image)))
        picture = coaching_picture(report) if is_coached else advice_picture(report, parts=parts)
        pictures.save(image, picture)
    if as_json:
        data = coaching_json(report, 0) if is_coached else report_json(report)
        output.say_json({"file": str(path), **data})
        output.warn_of_doubts(report.reading)
        return
    title = Text(f"{one_line(path.name)}, {time.strftime('%H:%M:%S')}", "bold")
    view = CoachingView(report) if is_coached else ReportView(report, parts=parts)
    output.show(Text(), Rule(title, align="left", style="dim"), view)
    if is_coached:
        output.say(Message("coach_watching"))
