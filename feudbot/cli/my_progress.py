"""`feudbot progress`: what my unaided turns cost, week by week."""

import click

from feudbot.cli import options, output, progress
from feudbot.messages import Message
from feudbot.steps import finish

_MOST_TURNS = 400  # to judge in one run, so that a long history does not take hours at once


@click.command("progress")
@options.language
@options.as_json
def my_progress(language: str | None, as_json: bool) -> None:
    from feudbot.service.coach import progress as service

    asked, bar = service.WhichGames(language=language), progress.Bar(Message("busy_thinking"))
    waiting = games = service.progress(asked)["waiting"]
    judged = 0
    while waiting and judged < _MOST_TURNS:
        bar.show(max(0, games - waiting), games)
        step = finish(service.prepare(asked))
        waiting, judged = step.waiting, judged + step.judged
    figures = service.progress(asked)
    if as_json:
        output.say_json(figures)
    else:
        from feudbot.render.terminal.progress import ProgressView

        output.show(ProgressView(figures))
    if figures["waiting"]:
        output.warn(Message("progress_waiting", count=figures["waiting"]))
