"""`feudbot train`, `feudbot progress`, and the totals of `analyze`."""

from dataclasses import replace

import pytest

from feudbot.messages import say
from tests.cli.running import answer, refusal, run, said, saved
from tests.games.examples import FIRST, SECOND, after


@pytest.fixture
def game(tmp_path):
    files = saved(tmp_path, FIRST, "1.txt"), saved(tmp_path, SECOND, "2.txt")
    said("games", "add", *files)
    return answer("games", "list")["games"][0]["id"]


def test_a_script_lists_the_cards_and_answers_them(game):
    due = answer("train")["due"]
    assert {card["kind"] for card in due} == {"mistake", "word"}
    [mine] = [card for card in due if card["position"] == FIRST.to_dict()]
    wrong = answer("train", "--answer", mine["id"], "H8 across HUS")
    best = "{at} {direction} {word}".format(**wrong["best"])
    assert (wrong["correct"], answer("train", "--answer", mine["id"], best)["correct"]) == (
        False,
        True,
    )
    word = answer("train", "--answer", due[-1]["id"], "?")["word"]
    assert word in said("train", "--answer", due[-1]["id"], word.lower())
    assert answer("train")["due"] == [card for card in due[:-1] if card != mine]


def test_a_player_is_asked_again_after_a_slip_and_may_stop(game):
    shown = said("train", "--game", game, stdin="H8 across KLH\nH8 across HUS\n")
    assert say("not_in_word_list", words=["KLH"]) in shown
    assert say("card_back_tomorrow") in shown
    assert say("training_stopped") in said("train", stdin="\n")
    assert answer("train")["done"] == 1


def test_bad_names_are_refused():
    assert refusal("train", "--answer", "abc", "pass") == say("no_such_card", id="abc")
    assert "nobody" in refusal("train", "--game", "nobody")


def test_progress_before_and_after_a_game(request):
    empty = answer("progress")
    assert (empty["games"], empty["turns"], empty["cost_per_turn"]) == (0, 0, None)
    game = request.getfixturevalue("game")
    figures = answer("progress")
    assert (figures["games"], figures["turns"]) == (1, 1)
    assert figures["cost_per_turn"] == answer("games", "review", game)["cost"]
    assert figures["kinds"][0]["name"] in said("progress")


def test_an_analysis_of_several_games_ends_with_their_totals(tmp_path):
    first = replace(FIRST, rack=tuple("TRÆNING"))
    second = after(first, "NINGBÅD", ("me", "H8v", "TRÆ"), ("opponent", "H8>", ".OG"))
    files = [saved(tmp_path, p, f"{n}.txt") for n, p in enumerate((FIRST, SECOND, first, second))]
    quick = "--strategy", "equity"
    whole = answer("analyze", *files, *quick)
    totals, cost = whole["totals"], sum(game["cost"] for game in whole["games"])
    assert (totals["games"], totals["turns"]) == (2, 2)
    assert totals["cost_per_turn"] == pytest.approx(cost / 2, abs=0.01)
    page = tmp_path / "page.html"
    last = run("analyze", *files, *quick, "--html", page).stdout.partition(say("totals_title"))[2]
    assert totals["headline"]["message"] in " ".join(last.split())
    assert totals["headline"]["message"] in page.read_text(encoding="utf-8")
    assert answer("analyze", *files[:2], *quick)["totals"] is None
