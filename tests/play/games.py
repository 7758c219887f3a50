"""Practice games for the tests."""

from dataclasses import replace

from feudbot.engine import legal_moves
from feudbot.play import turns
from feudbot.play.practice import new_game
from feudbot.play.settings import Settings
from feudbot.render.json.practice import game_json
from feudbot.rules.game import recounted
from feudbot.words.notation import parse_play
from tests.play.boards import position_with

MAST = (7, 7, "across", "MAST")


def dealt(seed=1, **settings):
    return new_game(Settings(**{"language": "en"} | settings), seed)


def trial(rack, *words, theirs=None, **settings):
    """My turn, with this rack and these words on the board."""
    practice = new_game(Settings(**settings), 1, position_with(rack, *words))
    if theirs is None:
        return practice
    # Just these tiles are left.
    racks = tuple(rack), tuple(theirs)
    return replace(practice, start=recounted(replace(practice.start, racks=racks, bag=())))


def typed(practice, text):
    return parse_play(text, practice.position)


def played(practice, text):
    return turns.play(practice, typed(practice, text))


def top_move(practice):
    return next(iter(legal_moves(practice.position, turns.lexicon_of(practice))), None)


def lines(practice):
    return [(turn["kind"], turn["points"]) for turn in game_json(practice)["turns"]]
