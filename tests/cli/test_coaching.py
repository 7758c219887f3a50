"""Coach me in the terminal, and the record of the help that was had."""

import json

import pytest

from feudbot import Position
from feudbot.cli import best, deleting
from feudbot.service.history.shelf import Shelf
from feudbot.store import TERMINAL
from tests.cli.running import answer, refusal, run, said, saved
from tests.game_cards import card_count, give_card
from tests.web.examples import played, screenshot, typed

QUICK = "--strategy", "equity"
HUSE = "H8 across HUSE"


@pytest.fixture
def shot(tmp_path):
    def shot(position):
        path = tmp_path / f"{len([*tmp_path.glob('*.png')])}.png"
        path.write_bytes(screenshot(position))
        return path

    return shot


@pytest.fixture
def hus(shot):
    """A screenshot, and the word of its answer."""
    file = shot(Position.from_dict(typed()))
    return file, answer(file, *QUICK, "--no-history")["candidates"][0]["word"]


def record(at=-1):
    shelf = Shelf(TERMINAL)
    return shelf.game(next(iter(shelf.headings))).positions[at]


def codes(notes):
    return [note["code"] for note in notes]


def test_a_coached_game_shows_and_notes_the_answer_only_when_asked(hus, tmp_path):
    file, word = hus
    assert word not in said(file, *QUICK, "--coach", "--image", tmp_path / "advice.png")
    data = answer(file, *QUICK, "--move", "H8 across HUSF", "--move", HUSE, "--move", "pass")
    unlisted, mine, _ = data["yours"]
    assert (unlisted["grade"], codes(unlisted["coaching"])) == (None, ["try_unlisted"])
    assert (mine["grade"], codes(mine["coaching"])[0]) == ("blunder", "try_gives_up")
    assert (record().first_try.word, record().hinted) == ("HUSE", False)
    hinted = answer(file, *QUICK, "--hint", "--hint")
    assert codes(hinted["hints"]) == ["coach_hint_square", "coach_hint_size"]
    review = said("games", "review", data["game"], *QUICK)
    assert word not in json.dumps([data, hinted]) + review
    assert "--answer" in refusal(file, *QUICK, "--square", "H9")
    assert (record().hinted, record().advised) == (True, ())

    assert word in said(file, *QUICK, "--answer")
    assert [move.word for move in record().advised] == [word]
    assert word not in said(file, *QUICK)
    assert word in said(file, *QUICK, "--tell")
    assert not answer("games", "show", data["game"])["coached"]
    assert answer("games", "set", data["game"], "--coach")["coached"]


@pytest.mark.parametrize("help", [("best", "--hint"), ("best", "--scores", "1-2"), ("moves",)])
def test_a_try_after_help_is_no_first_try(hus, help):
    said("games", "add", file := hus[0])
    said(*help, file, *(QUICK if "best" in help else ()))
    said(file, *QUICK, "--coach", "--move", HUSE)
    assert record().first_try is None and (record().hinted or record().advised)


def test_a_try_goes_with_a_correction_that_rules_it_out(hus):
    said(hus[0], *QUICK, "--coach", "--move", HUSE)
    said(hus[0], *QUICK, "--fix", "H8=M")
    assert record().standing_try.word == "MUSE"
    said(hus[0], *QUICK, "--fix", "K8=T")
    assert record().standing_try is None


def test_looking_back_at_a_played_turn_leaves_it_the_players_own(shot):
    first, second, third = (shot(played(1)[turn][0]) for turn in (4, 6, 8))
    said(first, *QUICK, "--coach")
    said(second, *QUICK, "--answer")
    game = answer(third, *QUICK)["game"]
    said(first, *QUICK, "--hint", "--move", "pass")
    said(first, *QUICK, "--answer")
    turns = answer("games", "review", game, *QUICK)["turns"]
    assert [turn["saw_answer"] for turn in turns if turn["grade"]] == [False, True]
    assert (record(0).hinted, record(0).first_try) == (False, None)


def test_the_prompt_takes_tries_hints_and_the_answer(hus, monkeypatch):
    monkeypatch.setattr(best, "is_at_terminal", lambda: True)
    file, word = hus
    typing = "\n".join(["nonsense", "", "H8 vandret HUSE", "tip", "tip", "tip", "slut"])
    assert word not in said(file, *QUICK, "--coach", "--ui", "da", stdin=typing)
    assert (record().first_try.word, record().hinted, record().advised) == ("HUSE", True, ())
    assert word in said(file, *QUICK, stdin="answer\n")
    assert record().advised


def test_a_position_with_no_game_is_coached_this_once(hus, tmp_path):
    file = saved(tmp_path, Position.from_dict(typed()))
    assert hus[1] not in said(file, *QUICK, "--coach")
    assert hus[1] in said(file, *QUICK)


def test_watch_hides_a_coached_games_answer(hus, tmp_path, monkeypatch):
    from feudbot.batch.watcher import Watcher
    from feudbot.cli.inputs import load

    file, word = hus
    monkeypatch.setattr(Watcher, "arrivals", lambda _: [(file, load([str(file)]))])
    for more in ("--coach",), ("--json", "--image", tmp_path / "advice.png"):
        result = run("watch", tmp_path, *QUICK, *more)
        assert result.exit_code == 0 and result.stdout and word not in result.stdout
    assert record().advised == ()


@pytest.mark.parametrize(
    ("flags", "typed_in", "left"),
    [((), None, 1), (("--cards",), None, 0), ((), "y", 0), ((), "", 1), (("--json",), "y", 1)],
)
def test_deleting_a_game_keeps_its_cards_unless_told(flags, typed_in, left, tmp_path, monkeypatch):
    monkeypatch.setattr(deleting, "is_at_terminal", lambda: typed_in is not None)
    [game] = answer("games", "add", saved(tmp_path, Position.from_dict(typed())))["games"]
    give_card(game["id"])
    said("games", "delete", game["id"], *flags, stdin=f"{typed_in}\n")
    assert (answer("games", "list")["games"], card_count()) == ([], left)


def test_a_practice_games_cards_can_go_with_it():
    game = answer("play", "--new", "-l", "da")["id"]
    give_card(game, is_practice=True)
    give_card("other", word="MUS")
    said("play", "--game", game, "--delete", "--cards")
    assert card_count() == 1
