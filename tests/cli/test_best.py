import shlex
from dataclasses import replace

import pytest
from PIL import Image

from feudbot.rules import Position, judge
from feudbot.strategy.thinking import STRATEGIES
from tests.cli.running import SCREENSHOT, answer, label, refusal, run, said, saved
from tests.rules.examples import position

GREEDY = ("--strategy", "greedy")
REPLY = ("--strategy", "reply", "-n", 20)


@pytest.fixture
def game(tmp_path):
    return saved(tmp_path, position("ÅRET", {"G8": "HUS"}))


@pytest.fixture
def few_words(tmp_path):
    (tmp_path / "words.txt").write_text("hus\nhuset\nsåret\nså\n", encoding="utf-8")
    return "--words", tmp_path / "words.txt"


def words_of(data, key="candidates"):
    return [move["word"] for move in data[key]]


def test_the_main_job():
    data = answer(SCREENSHOT, *REPLY)
    read = Position.from_dict(data["position"])
    assert (read.board, read.rack, data["doubts"]) == (label().board, label().rack, [])
    assert len(data["candidates"]) == 10
    for candidate in data["candidates"]:
        move = judge(read, map(tuple, candidate["placements"]))
        assert (list(move.words), move.score) == (candidate["words"], candidate["score"])
        assert candidate["value"] == pytest.approx(move.score - candidate["expected_reply"])
    assert f"Play {data['candidates'][0]['word']} at".upper() in said(SCREENSHOT, *REPLY).upper()


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_is_shown_in_every_form(game, tmp_path, strategy):
    asked = (game, "--strategy", strategy, "--seconds", 0.05, "--scores", "10-30", "-k", 3)
    assert "you 10, opponent 30" in said(*asked, "--image", tmp_path / "out.png", "--shade")
    assert answer(*asked)["strategy"] == strategy


def test_a_seed_gives_the_same_advice_on_any_number_of_threads(game):
    first, second, other = (
        answer(game, *REPLY, "--seed", seed, "--threads", threads)["candidates"]
        for seed, threads in ((1, 1), (1, 2), (2, 1))
    )
    assert first == second != other


def test_without_asks_again_and_is_not_remembered(game, few_words):
    assert words_of(answer(game, *GREEDY, *few_words)) == ["HUSET", "SÅRET", "SÅ"]
    again = answer(game, *GREEDY, *few_words, "--without", "såret,sååå", "--without", "SÅ!")
    assert words_of(again) == ["HUSET"]
    assert again["notes"][-1].endswith("check the spelling: SÅÅÅ.")
    assert words_of(answer(game, *GREEDY, *few_words, "-k", 2)) == ["HUSET", "SÅRET"]


def test_moves_lists_them_all(game, few_words):
    result = run("moves", game, *few_words)
    assert result.stdout.splitlines() == [
        "Word   At          Points  Keeps  Also makes",
        "HUSET  G8  across      12  RÅ",
        "SÅRET  I8  down        11",
        "SÅ     I8  down         6  ERT",
    ]
    assert "3 legal moves." in result.stderr


def test_common_narrows_the_moves(game):
    every, common = (set(words_of(answer("moves", game, *c), "moves")) for c in ((), ["--common"]))
    assert "HUSET" in common
    assert set(words_of(answer(game, *GREEDY, "--common"))) <= common < every


def test_with_no_legal_move_it_does_not_advise_a_play(game, few_words):
    assert "so it ends the game" in said(game, *REPLY, *few_words, "--rack", "XZ", "--passes", 2)
    assert run("moves", game, *few_words, "--rack", "XZ").stderr.endswith("0 legal moves.\n")


def test_an_empty_rack_gets_no_advice(game):
    assert "--rack" in refusal(game, "--rack", "")


def test_danish_advice_ends_with_the_hint_unless_the_list_is_the_players(game, few_words):
    assert "feudbot words fetch da" in run(game, *GREEDY).stdout.splitlines()[-1]
    assert "fetch" not in said(game, *GREEDY, *few_words)


@pytest.mark.parametrize("fix", [(), ("--fix", "G8=Z")], ids=["as read", "corrected"])
def test_the_offered_command_learns_the_boards_words(tmp_path, fix):
    asked = (saved(tmp_path, position("ÅRET", {"G8": "HUXS"}), "my game.txt"), *GREEDY, *fix)
    assert answer(*asked)["unknown_words"] == ["ZUXS" if fix else "HUXS"]
    (command,) = (x for x in run(*asked).stdout.splitlines() if x.startswith("  feudbot words"))
    said(*shlex.split(command.replace("\\", "/"))[1:])
    assert answer(*asked)["unknown_words"] == []


def test_an_experimental_list_is_noted(game, monkeypatch):
    assert "experimental" not in said(game, *GREEDY)
    monkeypatch.setattr("feudbot.review.consult.is_experimental", lambda language: True)
    assert "The Danish word list is experimental" in said(game, *GREEDY)


def test_doubts_reach_the_person_behind_a_script(tmp_path):
    adrift = saved(tmp_path, position("ÅRET", {"G8": "HUS", "A1": "E"}))
    for command in (("best", *GREEDY), ("read",), ("moves",)):
        assert "A1 touches no other tile" in run(*command, adrift, "--json").stderr


def test_a_picture_replaces_only_an_earlier_picture(game, tmp_path):
    out, shot = tmp_path / "out.png", tmp_path / "shot.png"
    shot.write_bytes(SCREENSHOT.read_bytes())
    for _ in range(2):
        said(game, *GREEDY, "--image", out)
    assert Image.open(out).format == "PNG"
    assert "feudbot did not draw it" in refusal(shot, "--image", shot)
    assert "feudbot did not draw it" in refusal("read", game, "--image", shot)
    assert "picture that feudbot drew" in refusal(out, "--image", out)
    assert "no folder" in refusal(game, "--image", tmp_path / "nowhere" / "out.png")
    assert shot.read_bytes() == SCREENSHOT.read_bytes()


def test_read_draws_the_screenshot_beside_the_reading(tmp_path):
    said("read", SCREENSHOT, "--image", tmp_path / "both.png")
    said("read", saved(tmp_path, replace(label(), scores=None)), "--image", tmp_path / "one.png")
    assert Image.open(tmp_path / "both.png").width > 1.9 * Image.open(tmp_path / "one.png").width


def test_my_moves_are_rated(game):
    asked = (game, "--strategy", "equity", "--move", "G8 across HUSET", "--move", "swap Å")
    assert [mine["kind"] for mine in answer(*asked)["yours"]] == ["play", "swap"]
    text = " ".join(said(*asked, "--parts").split())
    assert "Your move: HUSET at G8 across for" in text
    assert "The best swap" in text
    assert "cannot be rated" in refusal(game, *GREEDY, "--move", "A1 across ÅRET")
