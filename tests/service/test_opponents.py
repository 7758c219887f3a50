"""Whom the page's advice and the terminal's assume."""

import json
from dataclasses import replace

from feudbot import Position, advise
from feudbot.review.analysis import analyze_turns
from feudbot.strategy.thinking import Thinking
from scripts.ordinary_play import ordinary_game
from tests.cli.running import answer, said, saved
from tests.games.examples import danish
from tests.stored import BO, IDA, ask, file_position
from tests.web.examples import screenshot


def positions(seed):
    """The opponent plays by equity, and so far better than an ordinary player."""
    return [turn.position for turn in ordinary_game(danish(), seed)[0]]


def advice(entry, **more):
    data = json.dumps(entry["position"]).encode()
    return ask("POST /api/best", data=data, strategy="neural", k=1, **more)


def rated(entry, owner=IDA):
    return advice(entry, owner=owner, filed=entry["id"])["opponent"]


def test_a_filed_game_says_more_than_its_last_screenshot_but_only_to_its_owner():
    *_, entry = map(file_position, positions(0)[:10])
    lone = advice(entry)
    assert lone["opponent_note"]["code"] == f"assumes_{lone['opponent']['level']}"
    assert rated(entry)["doubt"] < lone["opponent"]["doubt"]
    assert rated(entry)["handicap"] < 120
    assert rated(entry, BO) == lone["opponent"]


def test_an_earlier_game_of_the_same_name_counts():
    *_, old = map(file_position, positions(0)[:12])
    new = file_position(positions(2)[1])
    stranger = rated(new)
    for entry, name in (old, "Åse"), (new, "ÅSE"):
        ask("POST /api/games/set", owner=IDA, game=entry["game"], name=name)
    assert rated(new)["handicap"] < 120 < stranger["handicap"]


def test_the_player_can_overrule_the_rating_and_take_that_back():
    *_, entry = map(file_position, positions(0)[:6])
    before = rated(entry)
    for level in "beginner", "auto":
        whole = ask("POST /api/games/set", owner=IDA, game=entry["game"], opponent=level)
        assert whole["opponent"] == (None if level == "auto" else level)
        assert rated(entry)["level"] == (before["level"] if level == "auto" else level)
    equal = advise(Position.from_dict(entry["position"]), danish(), "neural", k=1).candidates[0]
    assert advice(entry, opponent="expert")["candidates"][0]["win_chance"] == equal.win_chance


def test_the_terminal_rates_by_the_game_and_takes_a_level(tmp_path):
    *earlier, last = positions(0)[:8]
    said("games", "add", *(saved(tmp_path, at, f"{n}.txt") for n, at in enumerate(earlier)))
    (file := tmp_path / "last.png").write_bytes(screenshot(last))
    quick = file, "--strategy", "neural"
    filed, lone = answer(*quick), answer(*quick, "--no-history")
    assert filed["opponent"]["doubt"] < lone["opponent"]["doubt"]
    assert filed["opponent_note"]["message"] in said(*quick)
    said("games", "set", filed["game"], "--opponent", "beginner")
    assert answer(*quick)["opponent"]["level"] == "beginner"
    assert answer(*quick, "--opponent", "good")["opponent"]["level"] == "good"
    assert answer(file, "--strategy", "equity")["opponent"] is None


def test_the_review_clears_a_move_that_the_rated_advice_gives():
    def differing():
        for position in (p for seed in range(9, 20) for p in positions(seed) if p.in_bag > 7):
            position = replace(position, scores=(position.scores[1], position.scores[1] // 2))
            move = advice({"position": position.to_dict()})["candidates"][0]
            ranked = advise(position, danish(), "neural", k=30).candidates
            laid = tuple(map(tuple, move["placements"]))
            same = next(c for c in ranked if c.move.placements == laid)
            if (
                laid
                and not (same.unsure or ranked[0].unsure)
                and 3 < ranked[0].value - same.value < 10
            ):
                yield position, same.move

    position, move = next(differing())
    [turn] = (
        analyze_turns([("me", position, move)], danish(), Thinking("neural", k=1)).games[0].turns
    )
    assert (turn.cost, turn.verdict.behind > 3) == (0, True)
