"""What the opponent can do through a square, held to a plain listing of each rack's moves."""

from collections import Counter
from dataclasses import replace

import pytest

from feudbot import Opponent, advise, legal_moves, read_screenshot
from feudbot.engine import valued_moves
from feudbot.render.json.threats import threats_json
from feudbot.review.consult import WordChoice, consult
from feudbot.review.squares import square_steps
from feudbot.rules import Move, judge
from feudbot.rules.reading import Reading
from feudbot.steps import finish
from feudbot.strategy.exposure import RARE
from feudbot.strategy.learned import leaves_for
from feudbot.strategy.options import Options
from feudbot.strategy.simulation.deals import sample_racks
from feudbot.strategy.simulation.inference import infer
from feudbot.strategy.thinking import Thinking
from feudbot.strategy.threats import Lookout
from tests.plain import position_with, with_unseen
from tests.strategy.games import danish, positions_of

QUICK = Thinking(n=16, effort=0.02, threads=1, opponent=Opponent())
PASS = Move.passing()


def theirs(position, move, rack):
    return replace(position, board=position.board_with(move.placements), rack=tuple(rack))


def squares_of(play):
    (row, column), is_down = play.start, play.direction == "down"
    return [(row + at * is_down, column + at * (not is_down)) for at in range(len(play.word))]


def plain_share(position, move, square, points):
    if position.ends_game(move):
        return 0
    inference = infer(position, danish(), Options(effort=QUICK.effort))
    racks, good = sample_racks(position, QUICK.n, Options().rng(), inference).tolist(), 0
    for codes in racks:
        rack = [position.tiles.tile(code) for code in codes if code >= 0]
        for play in legal_moves(theirs(position, move, rack), danish()):
            goes_out = not position.in_bag and len(play.tiles) == len(rack)
            if play.score < points and position.in_bag:
                break
            if (play.score >= points or goes_out) and square in squares_of(play):
                good += 1
                break
    return good / len(racks)


def asked(position, square, **more):
    return finish(square_steps(Reading(position), square, WordChoice(), QUICK, **more))


def busiest(position):
    """Where the replies to a pass land most often."""
    advice = advise(position, danish(), "reply", k=1, n=QUICK.n, include=[PASS])
    passing = next(c for c in advice.candidates if c.move == PASS)
    return max(passing.landings, key=lambda landing: landing[1])[0]


def test_each_risk_has_a_word_that_can_be_played_there():
    risks = []
    for position in positions_of(0)[::3]:
        for candidate in advise(position, danish(), "reply", k=4, n=100).candidates:
            if risk := candidate.risk:
                word = risk.example
                assert not Counter(word.tiles) - Counter(position.unseen)
                assert judge(theirs(position, candidate.move, word.tiles), word.placements) == word
                assert all(made in danish() for made in word.words)
                assert risk.square in [placement[:2] for placement in word.placements]
                goes_out = len(word.tiles) == len(position.unseen)
                assert word.score >= risk.points or goes_out
                risks.append(risk)
    assert len(risks) > 20
    assert sum(danish().is_common(risk.example.word) for risk in risks) > len(risks) / 2


def risks_in(positions):
    for position in positions:
        advice = advise(position, danish(), n=QUICK.n, effort=QUICK.effort, k=4, threads=1)
        yield from ((position, candidate) for candidate in advice.candidates)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_move_opens_worsens_or_blocks_only_what_it_changes(seed):
    seen = Counter()
    for position, candidate in risks_in(positions_of(seed)[seed::3] + positions_of(seed)[-3:]):
        risk, move = candidate.risk, candidate.move
        if risk and risk.is_my_doing:
            seen["opened" if risk.opened else "worsened"] += 1
            assert move.kind == "play"
            assert (plain_share(position, PASS, risk.square, 0) < RARE) == risk.opened
            before = legal_moves(theirs(position, PASS, risk.example.tiles), danish())
            assert risk.example not in before
        for square in candidate.blocks:
            seen["blocked"] += 1
            standing = asked(position, square, block=False).threat
            assert standing.is_real
            assert plain_share(position, move, square, standing.points) <= standing.share / 4
    assert min(seen[kind] for kind in ("opened", "worsened", "blocked")) > 0


def test_a_risk_has_the_figure_that_its_square_gives():
    risks = 0
    for position, candidate in risks_in(positions_of(3)[::3] + positions_of(3)[-3:]):
        if risk := candidate.risk:
            risks += 1
            threat = asked(position, risk.square, mine=candidate.move, block=False).threat
            assert (threat.share, threat.points) == (risk.share, risk.points)
            assert threat.is_my_doing == risk.is_my_doing
            assert risk.share == plain_share(position, candidate.move, risk.square, risk.points)
    assert risks > 20


def test_a_square_that_was_open_already_is_not_said_to_be_opened(shared):
    reading = read_screenshot(shared / "cases" / "false-opens.png")
    candidates = advise(reading.position, danish(), effort=0.05).candidates
    answered_on_n14 = [c for c in candidates if (13, 13) in dict(c.landings)]
    assert candidates[0] in answered_on_n14
    assert not any(c.risk and c.risk.is_my_doing for c in answered_on_n14)


@pytest.mark.parametrize("turn", [5, 12, -4, -2])
def test_the_threat_and_the_block_are_what_the_racks_can_do(turn):
    position = positions_of(0)[turn]
    square = busiest(position)
    report = asked(position, square)
    threat, block = report.threat, report.block
    assert threat.share == plain_share(position, PASS, square, threat.points) > 0
    for word in threat.words:
        assert judge(theirs(position, PASS, word.tiles), word.placements) == word
        assert square in squares_of(word)
    assert block.share == plain_share(position, block.candidate.move, square, threat.points)
    assert block.share <= threat.share / 4
    best = advise(position, danish(), n=QUICK.n, effort=QUICK.effort).candidates[0]
    assert (block.best.move, block.best.value) == (best.move, best.value)


@pytest.mark.parametrize("turn", [3, 9, -2])
def test_the_moves_that_are_spared_a_search_do_not_block(turn):
    position = positions_of(0)[turn]
    lookout = Lookout(position, busiest(position), danish(), QUICK)
    finish(lookout.threat())
    ranked = valued_moves(position, danish(), leaves_for("da")).with_values()
    moves = [move for move, _ in Options().choices(ranked)]
    shares = finish(lookout.shares_after(moves))
    blocks = {move for move, share in zip(moves, shares, strict=True) if lookout.is_blocked(share)}
    assert blocks
    assert blocks <= set(finish(lookout.blocks(len(moves) * 2)))


def test_on_an_empty_board_an_opening_takes_the_others_away():
    position = positions_of(0)[0]
    report = asked(position, (7, 3))
    assert report.threat.share == plain_share(position, PASS, (7, 3), report.threat.points) > 0
    assert report.block.share == plain_share(
        position, report.block.candidate.move, (7, 3), report.threat.points
    )


def test_a_square_that_my_move_opens_is_judged_after_it():
    position = position_with("KAFFERS", ("HUS", 7, 7, "across"), language="da")
    mine = max(legal_moves(position, danish()), key=lambda move: move.placements[-1][0])
    row, column, _ = mine.placements[-1]
    square = row, column - 4
    assert not asked(position, square).threat.is_real
    report = asked(position, square, mine=mine)
    assert report.threat.after == mine
    assert report.threat.share == plain_share(position, mine, square, report.threat.points)
    assert threats_json(report)["summary"]["message"].startswith(f"After {mine.word}")


def test_it_says_when_there_is_no_threat_or_no_block():
    position = with_unseen(position_with("CC", ("HUS", 7, 7, "across"), language="da"), "ET")
    quiet = threats_json(asked(position, (0, 0)))
    assert (quiet["summary"]["code"], quiet["block_notes"]) == ("threat_none_known", [])
    out = threats_json(asked(position, (7, 10)))
    assert out["summary"]["message"] == "As the board stands, the opponent can go out through K8."
    assert out["words"][0]["word"] == "HUSET"
    assert [note["code"] for note in out["block_notes"]] == ["block_none"]
    quick = threats_json(asked(position, (7, 10), block=False))
    assert quick == out | {"block_notes": []}


def test_a_risk_has_its_squares_figure_against_a_rated_opponent_too():
    rated, shares = replace(QUICK, opponent=None, k=3), []
    for reading in map(Reading, positions_of(3)[3:20:4]):
        for candidate in consult(reading, thinking=rated).advice.candidates:
            if risk := candidate.risk:
                about = reading, risk.square, WordChoice(), rated
                threat = finish(square_steps(*about, mine=candidate.move, block=False)).threat
                shares.append((threat.share, risk.share))
    assert shares and all(first == second for first, second in shares)
