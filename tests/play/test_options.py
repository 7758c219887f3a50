"""Each option that needs no computer, by its effect."""

import random
from collections import Counter
from statistics import fmean, pstdev

import pytest

from feudbot.errors import FeudbotError, IllegalMoveError
from feudbot.play import turns
from feudbot.play.bag import draw
from feudbot.play.practice import new_game
from feudbot.play.settings import BOARDS, COLOURS, Settings
from feudbot.render.json.practice import game_json, square_json
from feudbot.rules import STANDARD_BONUSES, Position, TileSet
from feudbot.rules.alphabets import VOWELS
from tests.play.boards import position_with
from tests.play.games import MAST, dealt, lines, played, trial, typed

BAG = sorted(TileSet.of("da").bag().elements())


def draws(way, count, **context):
    rng = random.Random(1)
    return [draw(way, BAG, count, rng, **context) for _ in range(300)]


def vowels(tiles):
    return sum(tile in VOWELS for tile in tiles)


def test_the_first_player_is_drawn_by_lot_and_a_seed_repeats_the_deal():
    assert 12 < sum(dealt(seed).game.player for seed in range(40)) < 28
    assert dealt(5).start == dealt(5).start != dealt(6).start


def test_a_shown_misspelling_is_refused_for_nothing():
    practice = trial("CATXZQE")
    assert turns.preview(practice, typed(practice, "H8 across CXT")).unknown == ("CXT",)
    with pytest.raises(IllegalMoveError, match="CXT is not in the word list"):
        played(practice, "H8 across CXT")


@pytest.mark.parametrize(("spelling", "cost"), [("ten", 10), ("value", 13)])
def test_a_penalised_misspelling_is_hidden_and_the_turn_is_retaken(spelling, cost):
    practice = trial("CATXZQE", spelling=spelling)
    assert turns.preview(practice, typed(practice, "H8 across CXT")).unknown == ()
    fined = played(practice, "H8 across CXT")
    assert (fined.scores, fined.game.player, fined.position.placed) == ((-cost, 0), 0, ())
    assert lines(played(fined, "H8 across CAT")) == [("misspelt", -cost), ("play", 6)]


def test_a_misspelling_does_not_spell_the_rack_to_the_other_person():
    practice = trial("CATXZQE", MAST, opponent="person", spelling="ten", names=("Ida", "Bo"))
    fined = played(practice, "I7 down ZAQ")
    said = [game_json(game)["turns"][0]["sentence"] for game in (fined, turns.pass_turn(fined))]
    assert said == [
        "Ida lost 10 points, as the word list lacks ZAQ.",
        "Ida lost 10 points on a misspelling.",
    ]


def test_a_badly_laid_word_is_never_penalised():
    with pytest.raises(IllegalMoveError, match="must cover the centre"):
        played(trial("CATXZQE", spelling="ten"), "A1 across CXT")


def test_an_allowed_word_counts_in_that_game_only_and_its_fine_is_given_back():
    fined = played(trial("CATXZQE", flexible=True, spelling="ten"), "H8 across CXT")
    assert lines(played(turns.allow(fined, ["cxt"]), "H8 across CXT")) == [("play", 13)]
    assert lines(turns.allow(fined, ["zq"])) == [("misspelt", -10)]
    assert "CXT" not in turns.lexicon_of(dealt())
    with pytest.raises(FeudbotError, match="only with a flexible vocabulary"):
        turns.allow(trial("CATXZQE"), ["CXT"])


def test_a_misspelling_that_is_played_again_is_the_one_to_name_and_allow():
    fined = trial("CATXZQE", flexible=True, spelling="value")
    for word in "CXT", "CE", "CXT":
        fined = played(fined, f"H8 across {word}")
    assert [turn.misspelt for turn in fined.turns] == [("CE",), ("CXT",)]
    assert (turns.allowable(fined), played(fined, "H8 across CXT")) == (("CXT",), fined)
    assert turns.allow(fined, turns.allowable(fined)).turns == fined.turns[:1]


def test_a_fine_for_two_words_is_not_paid_again_for_the_one_that_is_not_allowed():
    fined = played(trial("CATXZQE", MAST, flexible=True, spelling="ten"), "G7 across QX")
    assert turns.allowable(fined) == ("QX", "XM")
    again = played(turns.allow(fined, ["QX"]), "G7 across QX")
    assert [(turn.misspelt, turn.points) for turn in again.turns] == [(("XM",), -10)]


def test_an_allowed_word_is_not_shown_to_the_other_person_until_it_is_played():
    def listed(practice):
        view = game_json(practice)
        assert bool(view["vocabulary"]) == bool(view["allowed"])
        return view["allowed"]

    allowed = turns.allow(trial("CATXZQE", opponent="person", flexible=True), ["CXT", "ZQE"])
    assert listed(allowed) == listed(turns.pass_turn(allowed)) == []
    assert listed(played(allowed, "H8 across CXT")) == ["CXT"]
    assert listed(turns.resign(allowed)) == ["CXT", "ZQE"]
    assert listed(turns.allow(trial("CATXZQE", flexible=True), ["CXT"])) == ["CXT"]


def test_each_full_period_costs_ten_points_and_a_move_resets_the_timer():
    practice = trial("CATXZQE", timer=30, opponent="person")
    for seconds, score in ((29.9, 0), (30, -10), (12, -10), (59, -10), (125, -40)):
        practice = turns.clocked(practice, seconds)
        assert practice.scores == (score, 0)
    practice = turns.clocked(played(practice, "H8 across CAT"), 29)
    assert (practice.scores, practice.seconds) == ((-34, 0), 29)
    assert turns.clocked(trial("CATXZQE"), 1000).scores == (0, 0)


def test_a_balanced_draw_is_a_fair_mix_whatever_the_rack():
    assert {vowels(tiles) for tiles in draws("balanced", 7)} == {2, 3}
    assert pstdev(map(vowels, draws("random", 7))) > 1
    assert draws("balanced", 3, kept=tuple("AEIO")) == draws("balanced", 3, kept=tuple("BCDF"))


def test_a_helpful_draw_suits_the_rack():
    assert fmean(map(vowels, draws("helpful", 3, kept=tuple("AEIO")))) < 0.2
    assert fmean(map(vowels, draws("helpful", 3, kept=tuple("BCDF")))) > 2
    twins = {way: fmean(7 - len(set(t)) for t in draws(way, 7)) for way in ("random", "helpful")}
    assert twins["helpful"] < twins["random"] / 4


def test_a_helpful_game_seldom_gives_either_player_the_swapped_letters_back():
    def returned(way):
        count = Counter()
        for seed in range(40):
            practice = dealt(seed, draw=way, opponent="person")
            for _ in range(2):
                practice = turns.swap(practice, practice.position.rack)
                turn = practice.turns[-1]
                count[turn.player] += len(set(turn.drawn) & set(turn.move.tiles))
        return count

    helpful, plain = returned("helpful"), returned("random")
    assert all(helpful[player] < plain[player] / 3 for player in (0, 1))


def test_the_way_of_drawing_holds_for_the_first_racks_of_both_players():
    racks = [rack for seed in range(30) for rack in dealt(seed, draw="balanced").start.racks]
    assert {vowels(rack) for rack in racks} <= {2, 3, 4}


def test_stacking_scores_top_tiles_and_spends_a_covered_bonus():
    mast = (7, 3, "across", "MAST")  # its M lies on a double word
    with pytest.raises(IllegalMoveError, match="D8 already has a tile"):
        turns.play(trial("OCEEEEE", mast), [(7, 3, "C")])
    practice = played(trial("OCEEEEE", mast, stacking=True), "D8 across COST")
    assert practice.scores == (4 + 1 + 1 + 1, 0)
    assert practice.position.unseen.count("M") == 1  # the covered one is gone for good
    looked = square_json(practice, (7, 3))
    assert (looked["bonus"], looked["tiles"]) == ("D", ["M", "C"])
    assert looked["words"][0]["word"] == "COST"
    assert "spent" in looked["words"][0]["text"]


def test_a_tile_may_not_cover_its_own_letter():
    with pytest.raises(IllegalMoveError, match="I8 has A already"):
        turns.play(trial("A?", MAST, stacking=True), [(7, 8, "a")])


def test_the_boards():
    assert dealt().position.bonuses == STANDARD_BONUSES
    first, second = (dealt(seed, board="random").position.bonuses for seed in (1, 2))
    assert STANDARD_BONUSES != first != second
    assert Counter("".join(first)) == Counter("".join(STANDARD_BONUSES))
    small = dealt(board="small").position
    assert (small.rules.size, len(small.unseen) + len(small.rack)) == (11, 51)
    assert small.bonuses == tuple(map("".join, zip(*small.bonuses, strict=True)))


def test_board_and_colours_can_be_drawn_anew_for_each_game():
    games = [dealt(seed, board="any", colours="any") for seed in range(30)]
    kinds = {(g.position.rules.size, g.position.bonuses == STANDARD_BONUSES) for g in games}
    assert len(kinds) == len(BOARDS)
    assert {game.colours for game in games} == set(COLOURS)
    assert dealt(colours="sea").colours == "sea"


def test_a_german_rack_has_each_umlaut_after_its_plain_letter():
    start = position_with("ZÜ?ÄÖAP", language="de")
    assert "".join(new_game(Settings(language="de"), 1, start).position.rack) == "AÄÖPÜZ?"


def test_the_rack_orders():
    def shown(order):
        return "".join(trial("T?EZBAO", rack_order=order).position.rack)

    assert (shown("alphabet"), shown("vowels")) == ("ABEOTZ?", "AEOBTZ?")
    assert shown("shuffled") == shown("shuffled") not in ("ABEOTZ?", "T?EZBAO")
    assert sorted(shown("shuffled")) == sorted("T?EZBAO")


@pytest.mark.parametrize("opponent", ["strong", "person"])
def test_the_opponents_rack_is_hidden_unless_asked_for(opponent):
    hidden, shown = (trial("CAT", opponent=opponent, open_rack=on) for on in (False, True))
    assert game_json(hidden)["players"][1]["rack"] is None
    assert sorted(game_json(shown)["players"][1]["rack"]) == sorted(shown.game.racks[1])


def test_a_second_person_sees_their_own_rack_and_only_the_size_of_a_swap():
    view = game_json(turns.swap(trial("CATXZQE", opponent="person"), "XZQ"))
    assert (view["viewer"], view["players"][0]["rack"]) == (1, None)
    assert (view["turns"][0]["swapped"], view["turns"][0]["move"]) == (3, None)


@pytest.mark.parametrize(
    ("rules", "opening", "passes", "end"),
    [("wordfeud", 6, 3, (26, -20)), ("classic", 12, 4, (12, -20))],
)
def test_the_rules(rules, opening, passes, end):
    out = played(trial("CAT", theirs="QZ", rules=rules), "H8 across CAT")
    assert (out.turns[0].points, out.ending, out.scores, out.winner) == (opening, "out", end, 0)
    practice = trial("CAT", theirs="QZ", rules=rules, opponent="person")
    for _ in range(passes):
        assert practice.ending is None
        practice = turns.pass_turn(practice)
    assert (practice.ending, practice.scores) == ("passes", (-6, -20))


def test_classic_rules_stand_in_the_position_with_the_true_count_of_passes():
    practice = trial("CAT", theirs="QZ", rules="classic", opponent="person")
    for passes in range(1, 5):
        practice = turns.pass_turn(practice)
        shown = game_json(practice)
        assert (shown["position"]["passes"], shown["passes_left"]) == (passes, 4 - passes)
        assert Position.from_dict(shown["position"]) == practice.position
    assert (practice.position.rules.pass_limit, practice.game.rules.leftovers) == (4, "deducted")


def test_resigning_loses_whatever_the_score():
    ahead = turns.pass_turn(played(trial("CATXZQE", opponent="person"), "H8 across CAT"))
    practice = turns.resign(ahead)
    assert (practice.scores, practice.winner) == ((6, 0), 1)
    with pytest.raises(FeudbotError, match="game is over"):
        turns.pass_turn(practice)


@pytest.mark.parametrize(
    ("tiles", "theirs", "reason"),
    [("", None, "Choose the tiles"), ("QQ", None, "lacks Q"), ("C", "E", "at least 7 tiles")],
)
def test_a_bad_swap_gets_its_reason(tiles, theirs, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        turns.swap(trial("CATXZQE", theirs=theirs), tiles)


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"opponent": ["x"]}, "one of beginner"),
        ({"teacher": "yes"}, "true or false"),
        ({"hints": -1}, "from 0 to 99"),
        ({"timer": 1.5}, "whole number"),
        ({"names": "Al"}, "list of names"),
        ({"names": ["A", "B"]}, "more names"),
        ({"names": ["\x1b[2J"]}, "ordinary characters"),
        ({"names": ["A", "A "], "opponent": "person"}, "different names"),
    ],
)
def test_bad_settings_are_named(given, reason):
    with pytest.raises(FeudbotError, match=reason):
        Settings.from_dict(given)


@pytest.mark.parametrize("name", ["Mor \U0001f937\u200d\u2640\ufe0f", "Ida \U0001fa77"])
def test_a_name_may_have_joined_and_new_emoji(name):
    assert Settings.from_dict({"names": [name]}).names == (name,)
