import hashlib
from collections import Counter
from datetime import UTC, datetime, timedelta, tzinfo

import pytest

from feudbot import FeudbotError, Lexicon, legal_moves
from feudbot.play.puzzles import days, free_grid, three_plays
from feudbot.play.puzzles.dealing import rare_letters
from feudbot.play.puzzles.levels import LEVELS
from feudbot.play.puzzles.openers import OPENERS
from feudbot.rules import LANGUAGES, TileSet
from tests.puzzles.examples import DAY, YEAR, set_clock

RARE = {"en": set("JQXZ"), "da": set("CXZ")}
SINGLE = {"en": set("JKQVXZ"), "da": set("CXZ")}


@pytest.mark.parametrize("language", RARE)
def test_a_year_of_three_plays_obeys_the_rules(language):
    lexicon, seen, rare_seen = Lexicon.load(language), set(), set()
    for day in YEAR:
        for level in LEVELS:
            deal = three_plays.deal(day, language, level)
            assert len(deal.tiles) == 21 and all(tile in lexicon.tiles for tile in deal.tiles)
            rare = RARE[language] & set(deal.tiles)
            assert bool(rare) == (level in ("hard", "expert"))
            assert legal_moves(three_plays.ThreePlays.start(deal).position, lexicon)
            seen.add(deal.tiles)
            rare_seen |= rare
    assert len(seen) == len(YEAR) * len(LEVELS)
    assert rare_seen == RARE[language]


@pytest.mark.parametrize("language", SINGLE)
def test_a_year_of_free_grid_obeys_the_rules(language):
    deals = [free_grid.deal(day, language).tiles for day in YEAR]
    for tiles in deals:
        letters = [tile for tile in tiles if tile.letter != "?"]
        assert sorted(value for letter, value in tiles if letter == "?") == [1, 3, 5, 7]
        assert Counter(value for _, value in letters) == dict.fromkeys(range(1, 8), 3)
        assert len(set(letters)) == 21
        for letter, count in Counter(letter for letter, _ in letters).items():
            assert letter in TileSet.of(language)
            assert count <= (1 if letter in SINGLE[language] else 3)
    assert len(set(deals)) == len(YEAR)
    for letters in {"E"}, SINGLE[language]:  # values owe nothing to letters
        values = [value for tiles in deals for letter, value in tiles if letter in letters]
        assert sum(values) / len(values) == pytest.approx(4, abs=0.35)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_opener_is_a_sure_word_that_any_level_can_deal(language):
    lexicon = Lexicon.load(language)
    for word in OPENERS[language].split():
        assert lexicon.is_sure(word) and len(lexicon.tiles.split(word)) == 3, word
        assert set(word).isdisjoint(rare_letters(language)), word


def test_deals_never_change():
    """Players compare scores across machines and releases."""
    assert "".join(three_plays.deal(DAY, "da", "hard").tiles) == "BKELIZÅJETOSÆØUASSONE"
    dealt = [
        (
            [three_plays.deal(day, language, level).tiles for level in LEVELS],
            [tuple(tile) for tile in free_grid.deal(day, language).tiles],
        )
        for language in sorted(OPENERS)
        for day in YEAR[::12]
    ]
    assert hashlib.sha256(repr(dealt).encode()).hexdigest()[:16] == "95aab4ec1c4236d2"


def test_the_day_turns_at_local_midnight(monkeypatch):
    set_clock(monkeypatch, time="23:59:30")
    assert (days.parse_day(None), days.seconds_left()) == (DAY, 30)


def test_the_countdown_knows_that_clocks_change(monkeypatch):
    class Spring(tzinfo):
        def utcoffset(self, moment):
            return timedelta(hours=1 + (moment.replace(tzinfo=UTC) >= change))

    change = datetime(2027, 3, 28, 2, tzinfo=UTC)
    monkeypatch.setattr(days, "now", lambda: datetime(2027, 3, 28, tzinfo=Spring()))
    assert days.seconds_left() == 23 * 3600


@pytest.mark.parametrize("text", ["", "tomorrow", "2027-02-30", "14-03-2027", "0000-01-01"])
def test_a_bad_date_is_refused(text):
    with pytest.raises(FeudbotError, match="is not a date: write year, month and day"):
        days.parse_day(text)
