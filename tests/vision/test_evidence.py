"""Points, tile counts and words decide close calls, and only those."""

from dataclasses import replace

import numpy as np
import pytest

from feudbot import FeudbotError, Position, read_screenshot
from feudbot.rules import TileSet
from feudbot.vision import evidence
from feudbot.vision.glyphs import Glyphs, alphabet
from scripts.draw_screenshot import draw_screenshot
from scripts.drawn_games import saved

DANISH = TileSet.of("da")
WORDS = {"da": {"BÅD", "HUS"}, "nb": {"IKKE", "JEG", "SEG"}, "nn": {"IKKJE", "EG", "SEG"}}


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    """Small word lists in place of the real ones, and a record of which were opened."""
    languages = []

    def word_list(language):
        languages.append(language)
        return WORDS.get(language, set()).__contains__

    monkeypatch.setattr(evidence, "word_list", word_list)
    return languages


def settled(*tiles):
    """A row of tiles, each as the costs of its letters and of its points. Others cost 100."""
    letters = [[letters.get(letter, 100) for letter in alphabet()] for letters, _ in tiles]
    points = [[points.get(number, 100) for number in range(11)] for _, points in tiles]
    ones = np.ones(len(tiles))
    glyphs = Glyphs(np.array(letters, float), np.array(points, float), 0 * ones, ones, 0 * ones)
    seen = evidence.Tiles(glyphs, [(7, 6 + i) for i in range(len(tiles))], len(tiles))
    return [list(choices) for choices in evidence.settle(seen, DANISH)]


def clear(letter):
    return {letter.upper(): 0}, {DANISH.value(letter): 0}


def test_the_digit_decides_between_a_and_å(opened):
    assert settled(clear("K"), ({"A": 0, "Å": 1}, {4: 0})) == [["K"], ["Å"]]
    assert not opened


def test_the_word_decides_when_the_digit_cannot():
    assert settled(clear("B"), ({"A": 0, "Å": 1}, {1: 0, 4: 0}), clear("D"))[1] == ["Å"]


def test_a_close_call_that_nothing_decides_stays_open():
    assert settled(clear("K"), ({"A": 0, "Å": 1}, {1: 0, 4: 0}))[1] == ["A", "Å"]


def test_a_clear_letter_stands_against_word_digit_and_count():
    assert settled(clear("B"), ({"A": 0, "Å": 30}, {4: 0}), clear("D"))[1] == ["A"]
    assert settled(clear("X"), clear("X")) == [["X"], ["X"]]


def test_the_count_decides_against_a_third_blank():
    assert settled(clear("h"), clear("u"), ({"S": 0}, {0: 0, 2: 1}))[2] == ["S"]


def test_two_tiles_that_could_each_be_the_last_blank_stay_open():
    _, *unsure = settled(clear("h"), ({"U": 0}, {0: 0, 3: 1}), ({"S": 0}, {0: 0, 2: 1}))
    assert [sorted(choices) for choices in unsure] == [["U", "u"], ["S", "s"]]


def screenshot(language, word, rack="AEGIKST"):
    board = ["." * 15] * 7 + [f"......{word}".ljust(15, ".")] + ["." * 15] * 7
    position = Position.from_dict({"language": language, "board": board, "rack": rack})
    return saved(draw_screenshot(replace(position, scores=(1, 2)), size=(540, 1080)))


def test_the_points_tell_the_language_without_any_word_list(opened):
    reading = read_screenshot(screenshot("da", "HUS"), prefer="sv")
    assert (reading.position.language, reading.language_guessed, opened) == ("da", False, [])


def test_the_words_tell_nynorsk_from_bokmål():
    assert read_screenshot(screenshot("nn", "IKKJE"), prefer="nb").position.language == "nn"
    assert read_screenshot(screenshot("nb", "IKKE"), prefer="nn").position.language == "nb"


@pytest.mark.parametrize(("prefer", "chosen"), [(None, "nb"), ("nn", "nn"), ("da", "nb")])
def test_a_tie_goes_to_the_language_last_used_with_a_note(prefer, chosen):
    reading = read_screenshot(screenshot("nb", "SEG"), prefer=prefer)
    assert (reading.position.language, reading.language_guessed) == (chosen, True)
    assert "could also be Norwegian" in reading.notes[0]
    assert not reading.doubts


def test_a_given_language_stands_but_is_doubted_if_the_tiles_differ():
    reading = read_screenshot(screenshot("da", "BÅD"), "en")
    assert reading.position.language == "en"
    assert reading.doubts[0].message == "The tiles look Danish, not English: check the language."
    assert "looks like Å" in reading.doubts[1].message


def test_an_unknown_language_is_refused():
    with pytest.raises(FeudbotError, match="not a Wordfeud language"):
        read_screenshot(screenshot("da", "HUS"), "xx")
