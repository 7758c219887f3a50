import json
from dataclasses import fields

import pytest
from click.testing import CliRunner

from feudbot import Position
from feudbot.cli import main
from feudbot.strategy.arena import Match, Pair, play_match
from feudbot.strategy.equity import by_equity
from feudbot.strategy.options import Options
from feudbot.strategy.scoring import by_reply, by_score
from tests.strategy.games import danish


@pytest.mark.parametrize("players", [(by_equity, by_score), (by_reply, by_equity)])
def test_a_seed_gives_the_same_match_on_any_number_of_threads(players):
    one, two, other = (
        play_match(players, danish(), 6, Options(n=5, seed=seed, threads=threads))
        for seed, threads in [(1, 1), (1, 2), (2, 2)]
    )
    assert one == two != other


@pytest.mark.parametrize("player", [by_equity, by_reply])
def test_both_seats_cancel_the_luck_of_the_deal(player):
    match = play_match((player, player), danish(), 3, Options(n=5))
    assert (match.games, match.wins.mean, match.lead.mean) == (4, 0.5, 0)
    assert all(pair.leads[0] for pair in match.pairs)


def test_equity_beats_greedy():
    lead = play_match((by_equity, by_score), danish(), 400, Options()).lead
    assert lead.mean - lead.margin > 30


def test_a_player_is_shown_only_a_position():
    seen = []

    def spy(position, lexicon, options):
        seen.append(position)
        return by_score(position, lexicon, options)

    play_match((spy, by_score), danish(), 2, Options())
    assert {type(position) for position in seen} == {Position}
    assert not {"bag", "racks"} & {field.name for field in fields(Position)}


def test_each_deal_has_one_random_board_from_both_seats(monkeypatch):
    layouts = []

    def spy(position, lexicon, options):
        layouts.append(position.bonuses)
        return by_score(position, lexicon, options)

    monkeypatch.setattr("feudbot.play.levels.level_named", lambda name: spy)
    command = "arena greedy greedy --games 4 --board random --threads 1"
    assert CliRunner().invoke(main, command).exit_code == 0
    assert len(set(layouts)) == 2


def test_the_interval_counts_a_deal_as_one_sample():
    match = Match([Pair((30, -10), ((0.95, 1), (1.0, 0))), Pair((0, 60), ((0.05, 0),))])
    assert (match.lead.mean, match.lead.margin) == (20, pytest.approx(1.96 * 10))
    assert match.wins.mean == 2.5 / 4
    assert [(t.start, t.forecasts, t.came_true) for t in match.calibration] == [
        (0, 1, 0),
        (0.9, 2, 0.5),
    ]


def test_the_command_reports_wins_and_lead():
    command = ["arena", "strong", "greedy", "--games", "4", "--effort", "0.01"]
    result = json.loads(CliRunner().invoke(main, [*command, "--json"]).stdout)
    text = CliRunner().invoke(main, command)
    assert result["games"] == 4 and result["calibration"]
    assert f"leads by {result['lead']['mean']:.1f} ± {result['lead']['margin']:.1f}" in text.stdout
    assert "Played 4 of 4 games" in text.stderr
