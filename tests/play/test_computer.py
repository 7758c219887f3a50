"""The opponent, the hints and the teacher."""

from dataclasses import replace

import pytest

from feudbot.errors import FeudbotError
from feudbot.play import computer, turns
from feudbot.play.levels import level_named
from feudbot.play.settings import LEVELS
from feudbot.render.json.practice import game_json
from feudbot.strategy.arena import play_match
from feudbot.strategy.options import Options
from feudbot.words import Lexicon
from tests.play.games import MAST, dealt, played, top_move, trial
from tests.stored import reopened

RACK = "QUIZAED"


def computers_words(turns_each=6, **settings):
    practice = computer.reply(dealt(**settings))
    for _ in range(turns_each):
        practice = computer.reply(turns.play(practice, top_move(practice).placements))
    return [word for turn in practice.moves if turn.player == 1 for word in turn.move.words]


def hinted(practice, times=1):
    for _ in range(times):
        practice = computer.hint(practice)
    view = game_json(practice)
    return practice, view["hint"], view["players"][0]["hints_left"]


@pytest.mark.parametrize("level", range(1, len(LEVELS)), ids=LEVELS[1:])
def test_each_level_outscores_the_one_below(level):
    players = level_named(LEVELS[level]), level_named(LEVELS[level - 1])
    match = play_match(players, Lexicon.load("en"), 4, Options(effort=0.002))
    assert match.lead.mean > 30


def test_a_beginner_plays_short_everyday_words():
    words, lexicon = computers_words(opponent="beginner"), Lexicon.load("en")
    assert len(words) >= 6
    assert [word for word in words if len(word) > 4 or not lexicon.is_common(word)] == []


@pytest.mark.parametrize("stacking", [False, True])
@pytest.mark.parametrize("opponent", ["skilled", "strong"])
def test_everyday_words_bind_the_computer(opponent, stacking):
    is_common, game = Lexicon.load("en").is_common, {"opponent": opponent, "stacking": stacking}
    assert not all(map(is_common, computers_words(3, **game)))
    assert all(map(is_common, computers_words(3, everyday=True, **game)))


def test_everyday_words_bind_the_hints():
    def is_common(everyday):
        _, hint, _ = hinted(trial("QATIZXJ", MAST, hint_style="word", everyday=everyday))
        return all(map(Lexicon.load("en").is_common, hint["move"]["words"]))

    assert (is_common(False), is_common(True)) == (False, True)


def test_a_struck_word_is_taken_back_and_stays_out():
    before = played(trial(RACK, flexible=True, opponent="strong"), "H8 across QUIZ")
    answered = computer.reply(before)
    word = answered.turns[-1].move.word
    struck = turns.strike(answered, word.lower())
    assert (struck.game, struck.is_computers_turn) == (before.game, True)
    assert word not in computer.reply(struck).turns[-1].move.words
    assert word not in turns.lexicon_of(struck) and word in turns.lexicon_of(before)
    with pytest.raises(FeudbotError, match="computer's latest move"):
        turns.strike(answered, "QUIZ")
    with pytest.raises(FeudbotError, match="flexible"):
        turns.strike(replace(answered, settings=dealt().settings), word)


@pytest.mark.parametrize("opponent", LEVELS)
def test_the_computer_stacks_too(opponent):
    def answer(stacking):
        practice = trial("QZ", MAST, theirs="V", stacking=stacking, opponent=opponent)
        return computer.reply(turns.pass_turn(practice)).turns[-1].move

    assert (answer(False).kind, answer(True).word) == ("pass", "VAST")


def test_a_hint_of_the_place_never_gives_the_word():
    _, hint, left = hinted(trial(RACK, MAST, hint_style="place", hints=3), times=2)
    assert (hint["move"], left) == (None, 2)
    assert hint["squares"]


def test_a_hint_of_the_word_is_a_legal_play_and_counts_as_one():
    practice, hint, left = hinted(trial(RACK, MAST, hint_style="word", hints=3), times=2)
    placements = [tuple(placement) for placement in hint["move"]["placements"]]
    assert (turns.play(practice, placements).scores[0], left) == (hint["move"]["score"], 2)


def test_the_place_and_then_the_word_count_as_two():
    practice, place, left = hinted(trial(RACK, MAST, hints=2, opponent="person"))
    assert (place["move"], left) == (None, 1)
    practice, word, left = hinted(practice)
    assert ([laid[:2] for laid in word["move"]["placements"]], left) == (place["squares"], 0)
    practice = turns.pass_turn(practice)
    assert (practice.hint, practice.hints_left(1)) == (None, 2)
    with pytest.raises(FeudbotError, match="no hints left"):
        computer.hint(turns.pass_turn(practice))


def test_a_strike_gives_no_hint_back():
    answered = computer.reply(played(trial(RACK, flexible=True, hints=3), "H8 across QUIZ"))
    practice, _, left = hinted(answered, times=2)
    again = computer.reply(turns.strike(practice, turns.strikable(practice)[0]))
    assert (left, again.hints_left(0), again.hint) == (1, 1, None)
    assert reopened(again).hints_left(0) == 1


def test_hints_can_be_unlimited():
    assert hinted(trial(RACK, MAST), times=2)[2] is None
