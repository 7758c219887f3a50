"""`feudbot best`: the advice."""

import shlex
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from feudbot.cli import coaching, inputs, options, output, pictures, progress, word_lists
from feudbot.cli.word_languages import is_at_terminal
from feudbot.errors import FeudbotError
from feudbot.messages import Message, say
from feudbot.render.forms import report_json
from feudbot.render.json.coaching import coaching_json
from feudbot.review.report import Report
from feudbot.strategy.opponent.model import Level

if TYPE_CHECKING:
    from feudbot.review.squares import SquareReport
    from feudbot.service.history.advising import AdviceRun
    from feudbot.strategy.thinking import Thinking


@click.command()
@options.source
@options.corrections
@click.option("--move", "moves", multiple=True, metavar=Message("metavar_move"))
@options.coach
@click.option("--hint", "hints", count=True)
@click.option("--answer", is_flag=True)
@click.option("--square", metavar="K15")
@options.parts
@options.word_choice
@options.opponent
@options.thinking
@pictures.image
@click.option("--shade", is_flag=True)
@options.no_history
@options.as_json
def best(
    image: Path | None,
    moves: tuple[str, ...],
    coached: bool | None,
    hints: int,
    answer: bool,
    square: str | None,
    opponent: Level | None,
    parts: bool,
    shade: bool,
    no_history: bool,
    as_json: bool,
    **given: Any,
) -> None:
    if shade and image is None:
        raise click.UsageError(say("usage_shade_needs_image"))
    found = inputs.load(**{name: given.pop(name) for name in inputs.OPTIONS})
    from feudbot.review.consult import WordChoice, check_choices, consult
    from feudbot.strategy.thinking import Thinking

    words = WordChoice(given.pop("word_file"), given.pop("without"))
    check_choices(words, thinking := Thinking(**given))
    progress.busy(Message("busy_thinking"))
    run = found.prepared(words, not no_history)
    thinking = run.against(opponent, thinking)
    is_coached = run.chosen(coached) or hints > 0

    def rate(moves: Sequence[str]) -> Report:
        return consult(run.reading, run.words, thinking, moves=moves)

    if square is None:
        report, threats = rate(moves), None
    elif is_coached and not answer:
        raise FeudbotError(Message("coach_square_refused"))
    else:
        from feudbot.review.squares import consult_with_square

        report, threats = consult_with_square(run.reading, square, run.words, thinking, moves)
    if is_coached:
        report = run.tried(report)
    if is_coached and not answer:
        _coach(run, report, thinking, hints, image, as_json)
        if as_json:
            return
        if not is_at_terminal():
            coaching.say_flags(hints)
            return
        if (asked := coaching.converse(run, report, hints, rate)) is None:
            return
        report = asked
    report = run.told(report)
    if image is not None:
        report = _save_picture(report, image, shade, parts)
    if as_json:
        report = replace(report, history=(*report.history, *run.last_move(thinking)))
        output.say_json({**report_json(report), **_threats_json(threats)})
        output.warn_of_doubts(report.reading)
    else:
        from feudbot.render.terminal.advice import ReportView

        language = report.reading.position.language
        if offers := words.file is None and word_lists.will_offer(language):
            report = replace(report, hint=None)
        learn = None if words.file else _learn_command(found, report)
        output.show(ReportView(report, learn, parts))
        if threats:
            from feudbot.render.terminal.threats import ThreatsView

            output.show(ThreatsView(threats))
        if answer or not is_coached:  # or the coach has said it
            say_last_move(run, thinking)
        if offers:
            word_lists.offer_official_list(language)


def _coach(
    run: "AdviceRun",
    report: Report,
    thinking: "Thinking",
    hints: int,
    image: Path | None,
    as_json: bool,
) -> None:
    """Show the position, my tries and the hints that were asked for, but not the answer."""
    if hints:
        run.note_hint()
    if image is not None:
        from feudbot.render.picture import coaching_picture

        pictures.save(image, coaching_picture(report, hints))
    if as_json:
        report = replace(report, history=(*report.history, *run.last_move(thinking)))
        output.say_json(coaching_json(report, hints))
        output.warn_of_doubts(report.reading)
    else:
        coaching.show_position(run, report, hints)
        say_last_move(run, thinking)


def say_last_move(run: "AdviceRun", thinking: "Thinking") -> None:
    """It comes after the advice, which so does not wait for it."""
    sys.stdout.flush()
    for line in run.last_move(thinking):
        output.say(line)


def _threats_json(threats: "SquareReport | None") -> dict[str, object]:
    if threats is None:
        return {}
    from feudbot.render.json.threats import threats_json

    return {"threats": threats_json(threats)}


def _save_picture(report: Report, image: Path, shade: bool, parts: bool) -> Report:
    from feudbot.render.picture import advice_picture

    pictures.save(image, advice_picture(report, shade=shade, parts=parts))
    if shade and not report.advice.candidates[0].landings:
        return replace(report, word_notes=(*report.word_notes, Message("nothing_shaded")))
    return report


def _learn_command(found: inputs.Input, report: Report) -> str:
    """Suggest `learn` if reading the file again gives this position, and otherwise `allow`."""
    language = ["-l", report.reading.position.language]
    is_as_read = (
        not found.is_corrected and report.reading.position.board == found.as_read.position.board
    )
    if found.path is not None and found.path.is_file() and is_as_read:
        file = str(found.path)
        words = ["learn", *language, *(["--", file] if file.startswith("-") else [file])]
    else:
        words = ["allow", *language, *report.lacking_words]
    if sys.platform == "win32":
        return subprocess.list2cmdline(["feudbot", "words", *words])
    return " ".join(w if w.isalpha() else shlex.quote(w) for w in ["feudbot", "words", *words])
