"""`feudbot best`: the advice."""

import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from feudbot.cli import inputs, options, output, pictures, progress, word_lists
from feudbot.messages import Message, say
from feudbot.render.forms import report_json
from feudbot.review.report import Report

if TYPE_CHECKING:
    from feudbot.review.squares import SquareReport


@click.command()
@options.source
@options.corrections
@click.option("--move", "moves", multiple=True, metavar=Message("metavar_move"))
@click.option("--square", metavar="K15")
@options.parts
@options.word_choice
@options.thinking
@pictures.image
@click.option("--shade", is_flag=True)
@options.as_json
def best(
    image: Path | None,
    moves: tuple[str, ...],
    square: str | None,
    parts: bool,
    shade: bool,
    as_json: bool,
    **given: Any,
) -> None:
    if shade and image is None:
        raise click.UsageError(say("usage_shade_needs_image"))
    found = inputs.load(**{name: given.pop(name) for name in inputs.OPTIONS})
    from feudbot.review.consult import WordChoice, consult
    from feudbot.strategy.thinking import Thinking

    words = WordChoice(given.pop("word_file"), given.pop("without"))
    progress.busy(Message("busy_thinking"))
    if square is None:
        report, threats = consult(found.reading, words, Thinking(**given), moves=moves), None
    else:
        from feudbot.review.squares import consult_with_square

        report, threats = consult_with_square(
            found.reading, square, words, Thinking(**given), moves
        )
    if image is not None:
        report = _save_picture(report, image, shade, parts)
    if as_json:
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
        if offers:
            word_lists.offer_official_list(language)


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
    if found.path is not None and found.path.is_file() and not found.is_corrected:
        file = str(found.path)
        words = ["learn", *language, *(["--", file] if file.startswith("-") else [file])]
    else:
        words = ["allow", *language, *report.lacking_words]
    if sys.platform == "win32":
        return subprocess.list2cmdline(["feudbot", "words", *words])
    return " ".join(w if w.isalpha() else shlex.quote(w) for w in ["feudbot", "words", *words])
