from dataclasses import replace

import pytest

from feudbot import FeudbotError, Lexicon, Move, advise, legal_moves
from feudbot.rules import LANGUAGES, TileSet, judge
from feudbot.steps import finish
from feudbot.strategy.learned import leaves_for
from feudbot.strategy.options import Options
from feudbot.strategy.simulation.inference import infer
from feudbot.strategy.simulation.race import Simulation
from feudbot.strategy.simulation.trials import Trial
from feudbot.strategy.thinking import STRATEGIES
from tests.plain import position_with, with_unseen
from tests.strategy.games import danish, position_when, positions_of

BRIEF = {"effort": 0.03, "n": 30}


def english(*words):
    return Lexicon.from_words(words, "en")


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_all_advice_through_a_game_is_legal(strategy):
    for position in positions_of(0):
        candidates = advise(position, danish(), strategy, **BRIEF).candidates
        assert 1 <= len(candidates) <= 10
        for move, kept in ((candidate.move, candidate.kept) for candidate in candidates):
            assert sorted(move.tiles + kept) == sorted(position.rack)
            assert move.kind != "swap" or position.in_bag >= 7
            assert move.kind != "play" or judge(position, move.placements, danish()) == move


@pytest.mark.parametrize("in_bag", [range(40, 60), range(2, 3), range(1)])
@pytest.mark.parametrize("strategy", ["reply", "strong"])
def test_a_seed_gives_the_same_advice_on_any_number_of_threads(strategy, in_bag):
    position, lexicon = position_when(lambda p: p.in_bag in in_bag)
    one, three = (
        advise(position, lexicon, strategy, seed=5, threads=t, effort=0.25) for t in (1, 3)
    )
    assert one == three


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_with_nothing_to_play_it_swaps_or_passes(strategy):
    position, lexicon = position_with("QVVWWXZ", ("CAT", 7, 7, "across")), english("CAT")
    assert advise(position, lexicon, strategy, **BRIEF).candidates[0].move.kind == "swap"
    for unseen in ("AE", "AEIOUAEIO", "AEIOUAEIOUAE"):
        late = advise(with_unseen(position, unseen), lexicon, strategy, **BRIEF)
        assert [candidate.move.kind for candidate in late.candidates] == ["pass"]
    empty = advise(replace(position, rack=()), lexicon, strategy, **BRIEF)
    assert [candidate.move.kind for candidate in empty.candidates] == ["pass"]


def test_reply_ranks_the_top_scorers_by_points_less_the_answer():
    position, lexicon = position_when(lambda p: p.in_bag < 60 and "?" not in p.rack)
    candidates = advise(position, lexicon, "reply", k=7).candidates
    assert {c.move for c in candidates} == set(legal_moves(position, lexicon)[:7])
    values = [candidate.value for candidate in candidates]
    assert values == sorted(values, reverse=True)
    assert values == pytest.approx([c.move.score - c.expected_reply for c in candidates])


def test_a_blank_moved_about_counts_once():
    advice = advise(position_with("A?", ("B", 7, 7, "across")), english("ABA"), "reply")
    assert sorted(candidate.move.direction for candidate in advice.candidates) == ["across", "down"]


def test_with_an_empty_bag_reply_uses_the_known_rack_and_going_out_gets_no_reply():
    position = with_unseen(position_with("AS", ("CAT", 7, 7, "across")), "XE")
    advice = advise(position, english("CATS", "AS", "AX"), "reply")
    for candidate in advice.candidates:
        after = replace(position, board=position.board_with(candidate.move.placements))
        replies = legal_moves(replace(after, rack=("X", "E")), english("CATS", "AS", "AX"))
        best = replies[0].score if replies else 0
        out = len(candidate.move.tiles) == 2
        assert candidate.expected_reply == (0 if out else best)
        assert candidate.value == candidate.move.score + (2 * 9 if out else -best)
    assert {len(candidate.move.tiles) for candidate in advice.candidates} == {1, 2}


def test_a_third_pass_gets_no_reply():
    position = with_unseen(position_with("V", ("CAT", 7, 7, "across"), passes=2), "SQ")
    (only,) = advise(position, english("CATS"), "reply").candidates
    assert (only.move.kind, only.expected_reply, only.value) == ("pass", 0, 11 - 4)


@pytest.mark.parametrize("in_bag", [range(40, 60), range(1, 2), range(1)])
def test_without_a_proof_no_win_is_certain(in_bag):
    position, lexicon = position_when(lambda p: p.in_bag in in_bag and len(p.unseen) > 4)
    advice = advise(replace(position, scores=(5000, 0)), lexicon, "strong", seconds=0)
    assert 0.99 < advice.candidates[0].win_chance < 1


def test_a_short_think_does_not_flatter_its_choice():
    """The best of fifteen rough figures is too high, unless the network steadies them."""
    position, lexicon = position_when(lambda p: 40 < p.in_bag < 60)
    rough = [advise(position, lexicon, effort=0.01, n=1, seed=s).candidates[0] for s in range(24)]
    inference = infer(position, lexicon, Options())
    simulation = Simulation(position, lexicon, Options(seed=99, inference=inference))
    trials = {candidate.move: Trial(candidate) for candidate in rough}
    finish(simulation.play_round([*trials.values()], simulation.deal(800)))
    flattery = [candidate.value - trials[candidate.move].gains.mean() for candidate in rough]
    assert abs(sum(flattery) / len(rough)) < 3


def test_the_risk_names_the_triple_word_that_a_move_opens():
    bonuses = ["." * 15] * 8 + ["..........T...."] + ["." * 15] * 6
    position = position_with("S", ("CAT", 7, 7, "across"), bonuses=bonuses)
    advice = advise(with_unseen(position, "O" * 20), english("CATS", "SO"), "reply")
    risk = advice.candidates[0].risk
    assert (risk.square, risk.bonus, risk.opened, risk.share) == ((8, 10), "T", True, 1)
    assert advice.candidates[0].landings == (((8, 10), 1),)


def test_equity_keeps_a_blank_that_greedy_spends():
    position, lexicon = position_with("?O", ("CAT", 7, 7, "across")), english("TO", "CATS")
    assert advise(position, lexicon, "greedy").candidates[0].kept == ("O",)
    best = advise(position, lexicon, "equity").candidates[0]
    assert best.kept == ("?",)
    assert best.value == best.move.score + best.leave_value


def test_equity_swaps_a_bad_rack_unless_that_could_end_the_game():
    position = position_with("IIIIUUV", ("CAT", 7, 7, "across"))
    assert advise(position, english("IT"), "equity").candidates[0].move.kind == "swap"
    last = replace(position, passes=2)
    assert advise(last, english("IT"), "equity").candidates[0].move.word == "IT"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_learned_that_a_blank_is_the_best_tile(language):
    assert leaves_for(language).table["single"][0, -1].argmax() == TileSet.of(language).code("?")


def test_strong_follows_the_score_and_falls_back_on_points_in_a_decided_game():
    position, lexicon = position_when(lambda p: 20 < p.in_bag < 40)

    def candidates(scores):
        return advise(replace(position, scores=scores), lexicon, "strong", **BRIEF).candidates

    behind, ahead, decided = (candidates((mine, 300)) for mine in (200, 400, 900))
    assert behind[0].win_chance < 0.5 < ahead[0].win_chance < decided[0].win_chance
    values = [candidate.value for candidate in decided]
    assert values == sorted(values, reverse=True)
    assert candidates(None)[0].win_chance is None


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("in_bag", [range(40, 60), range(1)])
def test_an_unsure_best_move_comes_with_the_best_sure_one(strategy, in_bag, monkeypatch):
    position, lexicon = position_when(lambda p: p.in_bag in in_bag)
    monkeypatch.setattr(Lexicon, "is_sure", lambda self, word: True)
    advice = advise(position, lexicon, strategy, k=1, **BRIEF)
    assert advice.best_sure is None
    sure = set(legal_moves(position, lexicon)[-1].words)  # too poor for a near tie
    monkeypatch.setattr(Lexicon, "is_sure", lambda self, word: word in sure)
    advice = advise(position, lexicon, strategy, k=1, **BRIEF)
    [best] = advice.candidates
    assert best.unsure == tuple(word for word in best.move.words if word not in sure) != ()
    assert sure.issuperset(advice.best_sure.move.words)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_common_keeps_to_everyday_words(strategy):
    for position in positions_of(1)[::-4]:
        advice = advise(position, danish(), strategy, common=True, **BRIEF)
        assert all(danish().is_common(w) for c in advice.candidates for w in c.move.words)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("in_bag", [range(40, 60), range(1, 2), range(1)])
def test_included_moves_are_valued_even_with_unknown_words(strategy, in_bag):
    position, lexicon = position_when(lambda p: p.in_bag in in_bag)
    worst = legal_moves(position, lexicon)[-1]
    wanted = [worst, Move.swap(position.rack[:2]) if position.in_bag > 7 else Move.passing()]
    without = lexicon.changed(ban=[worst.word])
    best, *rest = advise(position, without, strategy, k=1, include=wanted, **BRIEF).candidates
    assert {candidate.move for candidate in rest} == set(wanted)
    assert all(candidate.value < best.value for candidate in rest)


@pytest.mark.parametrize(
    "bad",
    [
        {"strategy": "clever"},
        {"k": 0},
        {"n": -1},
        {"n": 2.5},
        {"k": 1000, "n": 100_000},
        {"threads": 0},
        {"seconds": float("nan")},
        {"seed": "x"},
        {"effort": 0},
        {"include": [Move.swap("Q")]},
    ],
)
def test_bad_options_are_refused(bad):
    with pytest.raises(FeudbotError):
        advise(position_with("AB"), english("AB"), **bad)
