"""Naming the kind of a mistake, from its parts and its words."""

from dataclasses import replace

import pytest

from feudbot.review.mistake_kinds import kind_of_mistake, rare_short_words
from feudbot.rules import Move
from feudbot.strategy.advice import Candidate, Risk
from tests.games.examples import FIRST, SECOND, danish, move

HUS, HUS_LEFT, HUSE = (
    move(FIRST, *play) for play in [("H8>", "HUS"), ("F8>", "HUS"), ("H8>", "HUSE")]
)
SEVEN, BLANKED, RARE = (move(FIRST, "H8>", word) for word in ("HUSKEDE", "HUSe", "EKG"))
SWAP, OPENED = Move.swap("KL"), Risk((7, 14), "T", True, 0.5, 30)


def valued(play, points=0, kept=0, reply=0, later=0, risk=None):
    """A candidate that is worth so much in each part."""
    value, scored = points + kept + reply + later, replace(play, score=points)
    return Candidate(scored, value, expected_reply=-reply, leave_value=kept, risk=risk)


@pytest.mark.parametrize(
    ("best", "played", "kind"),
    [
        (valued(SEVEN, 60), valued(HUS, 10, kept=12), "seven"),
        (valued(RARE, 30), valued(HUS, 10), "short_word"),
        (valued(HUSE, 30), valued(HUS, 10), "points"),
        (valued(HUS_LEFT, 30, reply=20), valued(HUS, 10), "placement"),
        (valued(HUSE, 10, kept=12), valued(HUS, 13), "leave"),
        (valued(HUSE, 10, kept=12, reply=14, later=-10), valued(HUS, 13, risk=OPENED), "leave"),
        (valued(HUS, 10, kept=25, later=22), valued(BLANKED, 20), "blank"),
        (valued(SWAP, kept=40), valued(BLANKED, 20), "blank"),
        (valued(SWAP, kept=30), valued(HUS, 10), "swap"),
        (valued(HUSE, 10, reply=15), valued(HUS, 12, risk=OPENED), "opening"),
        (valued(HUSE, 10, reply=15), valued(HUS, 12), "unclear"),  # no square explains it
        (valued(HUSE, 20, kept=9), valued(HUS, 10), "unclear"),  # two causes are alike
        (valued(HUSE, 11, later=15), valued(HUS, 10), "unclear"),
        (valued(HUSE, 10), valued(HUS, 20), "unclear"),  # only the chance to win decides
    ],
)
def test_the_part_that_stands_out_and_the_words_name_the_kind(best, played, kind):
    assert kind_of_mistake(FIRST, best, played, danish()) == kind


def test_with_an_empty_bag_it_is_the_endgame():
    class Ending:
        in_bag = 0

    assert (
        kind_of_mistake(Ending, valued(HUSE, 10, later=9), valued(HUS, 12), danish()) == "endgame"
    )


def test_a_hook_of_any_length_counts_if_it_is_no_everyday_word():
    [hook] = rare_short_words(SECOND, move(SECOND, "J12>", "SE"), danish())
    assert (hook.word, hook.laid) == ("SOFAS", (4,))
