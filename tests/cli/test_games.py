"""The terminal's games: what `best` files, what it then knows, and `feudbot games`."""

from dataclasses import replace

import pytest

from feudbot import Position
from feudbot.rules import spell
from feudbot.store import database
from tests.cli.running import SCREENSHOT, answer, refusal, run, said, saved
from tests.stored import filed, rows
from tests.web.examples import played, screenshot, typed

QUICK = "--strategy", "equity"


@pytest.fixture
def shot(tmp_path):
    def shot(position, name=None):
        path = tmp_path / f"{name or len([*tmp_path.glob('*.png')])}.png"
        path.write_bytes(screenshot(position))
        return path

    return shot


def games_rows():
    return {key: body for key, body in rows().items() if key[1] in ("game", "review")}


def codes(advice):
    return [note["code"] for note in advice["coded_notes"]]


def test_a_screenshot_is_filed_and_the_next_knows_the_turns_between(shot):
    first, second = (answer(shot(played(1)[turn][0]), *QUICK) for turn in (4, 6))
    [game] = answer("games", "list")["games"]
    assert first["game"] == second["game"] == game["id"]
    assert (game["positions"], game["over"], game["result"]) == (2, False, None)
    assert (codes(first), codes(second)[0]) == ([], "they_played")
    assert codes(second)[1].startswith("judged_")
    text = said(shot(played(1)[8][0]), *QUICK).upper()
    assert all(played(1)[turn][1].word in text for turn in (6, 7))


def test_what_only_supposes_something_changes_no_game(shot, tmp_path):
    first, second = (shot(played(1)[turn][0]) for turn in (4, 6))
    game, before = answer(first, *QUICK)["game"], games_rows()
    for supposed in ("--rack", "ABE"), ("--scores", "1-2"), ("--passes", 1):
        for file in first, second:
            assert answer(file, *QUICK, *supposed, "--fix", "A1=plain")["game"] == game
    stateless = [second, "--no-history"], [SCREENSHOT], [saved(tmp_path, played(1)[6][0])]
    assert [answer(*given, *QUICK)["game"] for given in stateless] == [None] * 3
    said("batch", second, *QUICK)
    said("analyze", first, second, *QUICK)
    assert games_rows() == before


def test_a_fix_is_kept_and_given_twice_changes_no_more(shot):
    file = shot(Position.from_dict(typed(centre="HUSE")))
    fixed = answer(file, *QUICK, "--fix", "H8=M,K8=empty")["position"]
    before = rows()
    for again in (), ("--fix", "H8=M,K8=empty"):
        advice = answer(file, *QUICK, *again)
        assert (advice["position"], "as_corrected" in codes(advice)) == (fixed, True)
    assert (fixed["board"][7][7:11], rows()) == ("MUS.", before)
    assert answer(file, *QUICK, "--no-history")["position"]["board"][7][7] == "H"


def test_a_swap_that_may_be_the_third_is_not_advised_when_behind(shot):
    behind = Position.from_dict(
        typed("VVUUJJF", scores=[0, 90], last_move=[[7, 7], [7, 8], [7, 9]])
    )
    first = answer(shot(behind), *QUICK)
    assert (first["candidates"][0]["kind"], first["position"]["passes"]) == ("swap", 0)
    second = answer(shot(replace(behind, rack=tuple("VVUUJXC"))), *QUICK)
    assert (second["candidates"][0]["kind"], second["position"]["passes"]) == ("play", 2)


def test_the_passes_are_counted_and_a_game_that_they_end_is_over(shared):
    first, second = (answer(shared / "cases" / "third-swap" / f"{n}.png") for n in (1, 2))
    assert (first["game"], first["position"]["passes"]) == (second["game"], 0)
    assert (second["candidates"][0]["kind"], second["position"]["passes"]) == ("play", 2)
    *earlier, last = sorted((shared / "cases" / "ended-by-passes").iterdir())
    said("games", "add", *earlier)
    assert "lost, 430–576" in refusal(last)
    assert answer("games", "list")["games"][0]["result"] == "lost"


def test_with_a_damaged_store_advice_is_given_with_a_note(shot):
    file = shot(played(1)[4][0])
    said(file, *QUICK)
    database.file().write_bytes(damage := bytes(8192))
    advice = answer(file, *QUICK)
    assert (advice["game"], codes(advice), database.file().read_bytes()) == (
        None,
        ["not_filed"],
        damage,
    )
    assert "damaged" in refusal("games", "add", file)


def test_games_are_added_named_moved_joined_reviewed_and_deleted(tmp_path):
    (folder := tmp_path / "game").mkdir()
    for turn in 0, 4, 6:
        saved(folder, played(1)[turn][0], f"{9 - turn}.txt")
    [game] = answer("games", "add", folder)["games"]
    said("games", "set", game["id"], "--name", "Mor")
    apart = answer("games", "move", "mor", 3)["game"]["id"]
    assert "1 to 2" in refusal("games", "move", "mor", 3)
    assert "Mor" in said("games", "join", "Mor", apart)
    said("games", "rack", "Mor", 3, spell(played(1)[2][0].rack))
    reviewed = answer("games", "review", "Mor", *QUICK)
    assert (reviewed["id"], reviewed["name"], reviewed["judged"]) == (game["id"], "Mor", 3)
    assert "Mor" in said("games", "review", "Mor", *QUICK)
    assert (answer("games", "delete", "Mor"), filed()) == ({"deleted": game["id"]}, [])
    assert "games list" in refusal("games", "review", "Mor")


def test_a_file_that_cannot_be_read_is_named_and_the_rest_are_filed(tmp_path):
    (junk := tmp_path / "junk.png").write_bytes(b"junk")
    result = run("games", "add", junk, saved(tmp_path, played(1)[4][0]))
    assert (result.exit_code, "junk.png" in result.stderr, len(filed())) == (1, True, 1)


def test_a_real_game_is_one_finished_game(shared):
    [game] = answer("games", "add", shared / "cases" / "real-game-sv")["games"]
    assert (game["positions"], game["over"], game["result"]) == (18, True, "won")
