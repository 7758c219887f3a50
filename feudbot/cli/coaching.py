"""Coach me: a position without its answer, and the prompt at which moves are tried."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from feudbot.cli import output, progress, voice
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.review.report import Report

if TYPE_CHECKING:
    from feudbot.service.history.advising import AdviceRun


def show_position(run: "AdviceRun", report: Report, hints_taken: int = 0) -> None:
    from feudbot.render.sentences.coaching import hints
    from feudbot.render.terminal.coaching import CoachingView

    output.show(CoachingView(report))
    output.say()
    if run.saw_answer:
        output.say(Message("coach_answer_seen"))
    for hint in hints(report.advice.candidates[0].move)[:hints_taken]:
        output.say(hint)


def say_flags(hints_taken: int) -> None:
    from feudbot.render.sentences.coaching import HINTS

    if 0 < hints_taken < HINTS:
        output.say(Message("coach_next_hint"))
    output.say(Message("coach_flags"))


def converse(
    run: "AdviceRun", report: Report, hints_taken: int, rate: Callable[[Sequence[str]], Report]
) -> Report | None:
    """Return the report to show once the player asks for the answer, or None if they leave."""
    from feudbot.cli import keyboard
    from feudbot.render.sentences.coaching import hints
    from feudbot.render.terminal.coaching import TryView

    left = hints(report.advice.candidates[0].move)[hints_taken:]
    output.say(Message("coach_prompt"))
    while (line := keyboard.ask()) is not None:
        match voice.in_english(line, Message("coach_commands")).lower():
            case "answer":
                return report
            case "hint":
                run.note_hint()
                output.say(left.pop(0) if left else Message("coach_no_more_hints"))
            case "" | "help" | "?":
                output.say(Message("coach_prompt"))
            case _:
                try:
                    progress.busy(Message("busy_thinking"))
                    report = run.tried(rate([line]))
                    output.show(TryView(report, report.advice.yours[0]))
                except FeudbotError as error:
                    output.say(error.message)
    return None
