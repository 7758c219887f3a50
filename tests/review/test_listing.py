"""The list of every play, held to plain filtering and sorting of the legal moves."""

import json
from dataclasses import replace

import pytest

from feudbot import Lexicon, advise, legal_moves
from feudbot.errors import FeudbotError
from feudbot.review.listing import MoveFilter, list_moves
from feudbot.rules import square_name
from feudbot.service import moves as service
from tests.cli.running import answer, refusal, saved
from tests.rules.examples import position
from tests.strategy.games import danish, positions_of


@pytest.fixture(scope="module")
def game():
    return replace(positions_of(0)[5], rack=tuple("?AERK"))


def listed(game, order="points", lexicon=None, first=(), **wanted):
    found = list_moves(game, lexicon or danish(), MoveFilter(**wanted), order, first=first)
    assert found.total == len(found.moves)
    return [move for move, _ in found.moves]


def squares(move):
    row, column = move.start
    across = move.direction == "across"
    return [(row, column + at) if across else (row + at, column) for at in range(len(move.word))]


def test_each_order(game):
    every = list(legal_moves(game, danish()))
    assert listed(game) == every
    assert listed(game, "length") == sorted(every, key=lambda move: -len(move.word))
    by_value = listed(game, "value")
    assert sorted(map(repr, by_value)) == sorted(map(repr, every))
    ranked = (candidate.move for candidate in advise(game, danish(), "equity").candidates)
    assert by_value[0] in list(ranked)[:2]


def test_each_filter_and_all_together(game):
    every, lexicon = list(legal_moves(game, danish())), danish()
    square = squares(every[0])[1]
    tests = {
        ("square", square_name(square).lower()): lambda move: square in squares(move),
        ("word", "er"): lambda move: any("ER" in word for word in move.words),
        ("sure", True): lambda move: all(map(lexicon.is_sure, move.words)),
        ("common", True): lambda move: all(map(lexicon.is_common, move.words)),
    }
    for (name, value), test in tests.items():
        expected = list(filter(test, every))
        assert 0 < len(expected) < len(every)
        assert listed(game, **{name: value}) == expected
    expected = [move for move in every if all(test(move) for test in tests.values())]
    assert listed(game, **dict(tests.keys())) == expected
    assert listed(game, "length", word="zzz", sure=True) == []


def test_a_tile_of_two_letters_takes_one_square():
    game = position("[CH]O", {"G8": "O"} | {"H8": "S"}, "es")
    plays = listed(game, lexicon=Lexicon.load("es"), word="ocho", square="G10")
    assert [(play.word, square_name(play.start)) for play in plays] == [("OCHO", "G8")]
    assert listed(game, lexicon=Lexicon.load("es"), word="ocho", square="G11") == []


def test_the_moves_given_first_lead_only_the_order_by_value_and_must_pass_the_filter(game):
    by_value = listed(game, "value")
    first = [by_value[40], by_value[7]]
    assert listed(game, "value", first=first * 2) == first + [m for m in by_value if m not in first]
    assert listed(game, first=first) == listed(game)
    assert listed(game, "value", first=first, word="zzz") == []


def test_the_route_counts_all_and_lists_some(game):
    last = listed(game, "value")[-1]
    laid = ",".join(f"{square_name((row, column))}={tile}" for row, column, tile in last.placements)
    data = json.dumps(game.to_dict()).encode()
    found = service.moves(service.MovesQuestion(data=data, limit=3, first=(laid,)))
    assert (found["total"], len(found["moves"])) == (len(legal_moves(game, danish())), 3)
    assert found["moves"][0]["placements"] == list(map(list, last.placements))
    assert found["moves"][0]["kept"] == list(game.leave_of(last))


@pytest.mark.parametrize(
    ("wanted", "code"),
    [
        ({"square": "P1"}, "not_a_square"),
        ({"word": "a*"}, "word_filter_refused"),
        ({"word": "ж"}, "word_filter_refused"),
    ],
)
def test_a_bad_square_or_word_is_refused(game, wanted, code):
    with pytest.raises(FeudbotError) as refused:
        listed(game, **wanted)
    assert refused.value.code == code


def test_the_command_has_the_same_filters(game, tmp_path):
    file, square = saved(tmp_path, game), square_name(listed(game)[0].start)
    found = answer("moves", file, "--sort", "length", "--square", square, "--word", "r")["moves"]
    expected = listed(game, "length", square=square, word="r")
    assert [(move["word"], move["score"]) for move in found] == [
        (move.word, move.score) for move in expected
    ]
    assert found
    assert "Z99" in refusal("moves", file, "--square", "Z99")
