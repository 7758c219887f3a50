"""`feudbot train`: today's cards, asked one by one or listed for a script."""

from typing import TYPE_CHECKING

import click

from feudbot.cli import options, output, progress
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.service import settings
from feudbot.steps import finish

if TYPE_CHECKING:
    from feudbot.render.json.training import AnswerJson, CardJson
    from feudbot.service.coach.training import WhichCards

_GIVE_UP = "?"
_MOST_STEPS = 100  # of preparing, about six games, so that a long history does not hold up the day


@click.command()
@click.option("--answer", nargs=2, metavar=Message("metavar_answer"))
@click.option("--game", metavar="ID")
@options.language
@options.as_json
def train(
    answer: tuple[str, str] | None, game: str | None, language: str | None, as_json: bool
) -> None:
    from feudbot.service.coach import training

    if answer:
        answered = _answered(*answer)
        if as_json:
            output.say_json(answered)
        else:
            _show_answer(answered)
        return
    usual = settings.last_language() or training.WhichCards().usual
    asked = training.WhichCards.from_dict({"game": game, "language": language, "usual": usual})
    progress.busy(Message("training_waiting"))
    for _ in range(_MOST_STEPS):
        if not finish(training.prepare(asked)).waiting:
            break
    if as_json:
        output.say_json(training.today(asked))
    else:
        _ask_all(asked)


def _ask_all(asked: "WhichCards") -> None:
    from feudbot.service.coach import training

    today = training.today(asked)
    if today["due"]:
        output.say(today["summary"]["message"])
        output.say(Message("training_help"))
    for number, card in enumerate(today["due"], 1):
        output.say()
        count, origin = len(today["due"]), card["origin"]
        output.say(Message("card_title", number=number, count=count, origin=origin))
        if not _ask(card):
            output.say(Message("training_stopped"))
            return
    if today["due"]:
        output.say()
    output.say(training.today(asked)["summary"]["message"])


def _ask(card: "CardJson") -> bool:
    """Return False if the player leaves."""
    from feudbot.cli.keyboard import ask, read_line
    from feudbot.render.terminal.training import CardView

    output.show(CardView(card))
    # Q and SLUT can be the answer to a word card, so there an empty line leaves.
    while line := (ask() if card["position"] else read_line("> ")):
        try:
            _show_answer(_answered(card["id"], line), card)
        except FeudbotError as error:
            if error.code != "no_such_card":
                output.say(error.message)
                continue
        return True
    return False


def _answered(id: str, move: str) -> "AnswerJson":
    from feudbot.service.coach import training

    fields = {"id": id, "move": None if move.strip() == _GIVE_UP else move}
    return training.answer(training.CardAnswer.from_dict(fields))


def _show_answer(answer: "AnswerJson", card: "CardJson | None" = None) -> None:
    from feudbot.render.terminal.training import AnswerView

    output.show(AnswerView(answer, card))
