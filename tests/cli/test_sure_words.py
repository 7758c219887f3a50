"""`--sure`, and the offer to learn what a screenshot proves."""

from dataclasses import replace

import pytest

from feudbot import Lexicon, words
from feudbot.review.consult import consult
from feudbot.review.reading import read_position
from feudbot.rules import square_name, words_on
from feudbot.rules.reading import Doubt
from feudbot.strategy.thinking import Thinking
from tests.cli.running import SCREENSHOT, answer, label, run, said, saved

GREEDY = ("--strategy", "greedy")
WORD, RUN = max(words_on(label()), key=lambda found: len(found[0]))


@pytest.fixture(autouse=True)
def one_unsure_word(monkeypatch):
    def is_sure(self, word):
        return word in self.confirmed or (word in self and word != WORD)

    monkeypatch.setattr(Lexicon, "is_sure", is_sure)


def offers(*args):
    return [line for line in run(*args, *GREEDY).stdout.splitlines() if "board proves" in line]


@pytest.mark.parametrize("is_banned", [False, True])
def test_a_word_on_a_screenshot_is_learned_by_the_offered_command(is_banned):
    if is_banned:
        words.ban("da", [WORD])
    found = answer(SCREENSHOT, *GREEDY)
    assert (found["proven_words"], WORD in found["unknown_words"]) == ([WORD], is_banned)
    [offer] = offers(SCREENSHOT)
    assert (f"you have banned {WORD}" in offer) == is_banned
    assert not words.own_words("da").allowed
    said(*offer.partition(": feudbot ")[2].split())
    assert (words.own_words("da").allowed, words.own_words("da").banned) == ({WORD}, set())
    assert not offers(SCREENSHOT)


def test_typed_words_prove_nothing(tmp_path):
    assert not offers(saved(tmp_path, label()))
    other = next(letter for letter in "AE" if letter != WORD[0])
    found = answer(SCREENSHOT, *GREEDY, "--fix", f"{square_name(RUN[0])}={other}")
    assert not {WORD, other + WORD[1:]} & set(found["seen_words"])


@pytest.mark.parametrize(
    "change",
    [
        {"doubts": (Doubt("letter", "?", RUN[1]),)},
        {
            "doubts": (
                Doubt("letter", "?", tuple(2 * a - b for a, b in zip(*RUN[:2], strict=True))),
            )
        },
        {"doubts": (Doubt("language", "?"),)},
        {"language_guessed": True},
    ],
    ids=["letter", "square before", "language", "guess"],
)
def test_a_doubted_word_proves_nothing(change):
    reading = replace(read_position(SCREENSHOT.read_bytes()), **change)
    assert consult(reading, thinking=Thinking("greedy")).proven_words == ()


@pytest.mark.parametrize(
    ("command", "key"),
    [(("best", *GREEDY), "candidates"), (("batch", *GREEDY), "candidates"), (("moves",), "moves")],
)
def test_sure_leaves_out_the_unsure_moves(command, key, monkeypatch):
    top = answer(*command, SCREENSHOT)[key][0]["words"][-1]
    monkeypatch.setattr(Lexicon, "is_sure", lambda _, word: word != top)
    moves = answer(*command, SCREENSHOT, "--sure")[key]
    assert moves
    assert all(top not in move["words"] for move in moves)
