from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from feudbot import Lexicon, advise
from feudbot.engine import hindsight
from feudbot.messages import Voice, speaking, translate
from feudbot.render.sentences.advice import holdings
from feudbot.review.consult import consult
from feudbot.rules.reading import Reading
from feudbot.strategy.learned import leaves_for
from feudbot.strategy.options import Options
from feudbot.strategy.simulation.deals import Inference, deal, every_draw, sample_racks
from feudbot.strategy.simulation.inference import infer
from feudbot.strategy.thinking import Thinking
from scripts.measure_choices import bank
from tests.plain import position_with, with_unseen
from tests.strategy.games import danish, position_when

QUICK = Options(effort=0.05)


def rng():
    return np.random.default_rng(0)


def after_at():
    """They played AT, where a Z would have made ZAP over a triple word."""
    bonuses = ["." * 15] * 5 + [".......T......."] + ["." * 15] * 9
    position = position_with("S", ("AP", 6, 7, "down"), ("AT", 6, 7, "across"), bonuses=bonuses)
    position = with_unseen(position, "Z" + "OIU" * 4 + "EE")
    lexicon = Lexicon.from_words(["AP", "AT", "ZAP", "ATS"], "en")
    return replace(position, last_move=((6, 8),)), lexicon


def test_who_passed_up_a_big_z_probably_has_none():
    position, lexicon = after_at()
    advice = advise(position, lexicon, effort=0.05)
    [held] = advice.holdings
    assert (held.tile, held.usual) == ("Z", pytest.approx(7 / 15))
    assert 0 < held.chance < 0.2  # people do miss moves
    racks = sample_racks(position, 2000, rng(), infer(position, lexicon, QUICK))
    share = (racks == position.tiles.code("Z")).any(axis=1).mean()
    assert share == pytest.approx(held.chance, abs=0.02)
    [said] = holdings(advice)
    assert "probably has no Z" in said
    with speaking(Voice("da")):
        assert "nok intet Z" in translate(said)


def test_my_own_highlighted_move_says_nothing_of_their_rack():
    position, _ = position_when(lambda p: 30 < p.in_bag < 50 and len(p.last_move) < 5)
    thinking = Thinking(effort=0.02)
    waiting = consult(Reading(position, my_turn=False), thinking=thinking)
    unmarked = consult(Reading(replace(position, last_move=())), thinking=thinking)
    assert waiting.advice == unmarked.advice != consult(Reading(position), thinking=thinking).advice
    assert waiting.reading.position.last_move


@pytest.mark.parametrize(
    "change",
    [
        {"passes": 1},  # the highlighted move is then my own
        {"last_move": ()},
        {"last_move": ((0, 0),)},  # an empty square
        {"last_move": ((7, 7), (6, 8))},  # not in a line
    ],
)
def test_without_a_legal_last_turn_nothing_is_inferred(change):
    position, lexicon = after_at()
    assert infer(replace(position, **change), lexicon, QUICK) is None


def test_hindsight_agrees_with_listing_the_moves():
    position, lexicon = position_when(lambda p: 30 < p.in_bag < 50)
    codes = np.array([[position.tiles.code(tile) for tile in position.rack]])
    needed, worth = hindsight(position, lexicon, codes, 3, position.in_bag, leaves_for("da"))
    plays = [c for c in advise(position, lexicon, "equity").candidates if c.move.kind == "play"]
    assert needed[0] + worth[0] == pytest.approx(max(c.value for c in plays), abs=0.01)


def test_the_tiles_that_a_good_player_really_kept_get_more_than_their_share():
    logs = []
    for position, kept in bank(danish(), "neural", 4, seed=7):
        if len(kept) in (1, 2, 3) and (found := infer(position, danish(), Options())):
            unseen = np.array(position.unseen)
            is_right = np.array(["".join(unseen[row]) == kept for row in found.kept])
            if is_right.any():
                logs.append(np.log(found.weights[is_right].mean() / found.weights.mean()))
    assert len(logs) > 10
    assert np.mean(logs) > 0.2


@pytest.mark.parametrize("evenly", [False, True])
def test_a_deal_has_the_unseen_tiles_and_a_guess_by_its_weight(evenly):
    position = with_unseen(position_with("S"), "ZQ" + "E" * 18)
    kept = np.array(position.unseen)[None] == np.array([["Z"], ["Q"]])
    deals = deal(position, 4000, rng(), Inference(kept, np.array([3000, 1000])), evenly=evenly)
    tiles = [[position.tiles.tile(code) for code in row] for row in deals.unseen.tolist()]
    assert all(Counter(row) == Counter(position.unseen) for row in tiles)
    for tile, share in [("Z", 0.75), ("Q", 0.25)]:
        held = np.mean([tile in row[:7] for row in tiles])
        assert held == pytest.approx(share + (1 - share) * 6 / 19, abs=0.02)


def test_an_even_deal_draws_each_tile_about_equally_often():
    position, _ = position_when(lambda p: 30 < p.in_bag < 50)

    def luck(evenly):
        rounds = (deal(position, 100, np.random.default_rng(s), evenly=evenly) for s in range(40))
        return np.std([deals.unseen[:, -3:].mean() for deals in rounds])

    assert luck(True) < 0.8 * luck(False)


def test_a_listed_bag_cannot_hold_what_they_kept():
    position = with_unseen(position_with("S"), "Z" + "E" * 7)
    kept = np.array(position.unseen)[None] == "Z"
    deals, weights = every_draw(position, rng(), Inference(kept, np.array([2**20])))
    z_in_bag = deals.unseen[:, -1] == position.tiles.code("Z")
    assert z_in_bag.sum() == 1
    assert weights[z_in_bag].sum() < 1e-5 * weights.sum()
