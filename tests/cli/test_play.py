"""`feudbot play`, as a player types it."""

from itertools import count

import pytest

from feudbot.cli.play import prompt as play_prompt
from feudbot.play import teacher, turns
from feudbot.play.savegame import SavedGame
from feudbot.play.settings import Settings
from feudbot.render.sentences.moves import as_laid
from feudbot.rules import Position, square_name
from feudbot.service.practice import saving
from tests.cli.running import SCREENSHOT, answer, label, refusal, run, said, start
from tests.manual import not_in_schema
from tests.play.games import MAST, top_move, trial
from tests.stored import current_game, rows, spoil


@pytest.fixture(autouse=True)
def brief_thought(monkeypatch):
    monkeypatch.setattr(teacher, "EFFORT", 0.02)


def session(*lines, options=()):
    return said("play", *options, stdin="".join(f"{line}\n" for line in lines))


def test_a_seed_gives_the_same_game_and_show_gives_the_players_position():
    shown = answer("play", "--new", "--seed", 1, "--show")
    position = Position.from_dict(shown["position"])
    assert (position.language, len(position.rack), shown["to_move"]) == ("da", 7, 0)
    assert shown["players"][1]["rack"] is None
    assert answer("play", "--show") == shown
    assert answer("play", "--new", "--seed", 1, "--show")["position"] == shown["position"]
    assert f"Rack {' '.join(position.rack)}" in said("play", "--show")


def test_every_setting_has_its_flag():
    flags = (
        "-l nl --opponent person --name Ida --name Bo --everyday --flexible --spelling value "
        "--hints 3 --hint-style place --no-teacher --draw helpful --timer 45 --stacking "
        "--board small --colours sea --rack-order vowels --open-rack --rules classic"
    )
    chosen = answer("play", "--new", "--show", *flags.split())["settings"]
    assert [key for key, usual in Settings().to_dict().items() if chosen[key] == usual] == []
    assert not_in_schema(answer("play", "--show"), "PracticeJson") == []


def test_a_whole_game_is_played_counted_and_analysed(monkeypatch):
    def best_line(prompt):
        practice = current_game()
        if (move := top_move(practice)) is None:
            return "pass"
        return f"{square_name(move.start)} {move.direction} {as_laid(practice.position, move)}"

    monkeypatch.setattr("builtins.input", best_line)
    told = session(options=["--new", "--seed", 2, "--board", "small", "--opponent", "beginner"])
    view = answer("play", "--show")
    mine, theirs = (player["score"] for player in view["players"])
    assert (view["to_move"], view["in_bag"]) == (None, 0)
    assert f"You won, {mine} to {theirs}." in told
    assert told.count("Teacher:") == sum(turn["player"] == 0 for turn in view["turns"])
    assert f"You 1 1 {mine}" in said("play", "--stats")
    (game,) = answer("play", "--analyze")["games"]
    assert [turn["score"] for turn in game["turns"]] == [turn["points"] for turn in view["turns"]]
    assert answer("play", "--reset-stats") == {"players": []}


def test_after_a_finished_game_the_next_has_the_same_settings():
    session("resign", options=["--new", "--board", "small", "--name", "Åse"])
    session("quit")
    view = answer("play", "--show")
    assert (view["ending"], view["settings"]["board"], view["settings"]["names"]) == (
        None,
        "small",
        ["Åse"],
    )


def test_each_bad_line_gets_its_reason_and_costs_nothing():
    saving.begin(trial("CATXZQE", MAST))
    reasons = {
        "A1 across CAT": "must touch a tile",
        "I7 down XAT": "XAT is not in the word list",
        "I7 down BAT": "rack lacks B",
        "pass H8 across": "H8 has M, not P",
        "resign H8 acros": "Give the first square",
        "pass QZ": "Give the first square",
        "try H8 down": "H8 has M, not T",
        "x" * 5000: "at most 200 characters",
        "swap": "Choose the tiles",
        "swap BB": "rack lacks BB",
        "look Z99": "not a square",
        "allow XAT": "flexible vocabulary",
        "strike": "flexible vocabulary",
        "\x1b[2J": "neither a move nor a command",
        "what now": "Give the first square",
    }
    told = session(*reasons)
    assert [reason for reason in reasons.values() if reason not in told] == []
    assert "\x1b" not in told
    assert current_game().turns == ()


def test_the_commands_that_only_look():
    saving.begin(trial("CATXZQE", MAST, hints=2))
    told = session("try I7 down CAT", "look H8", "unseen", "hint", "hint", "stats", "help")
    for expected in ("CAT would score 6 points", "MAST: ", "Tiles left (93)", "1 hint left"):
        assert expected in told
    assert told.index("Hint: lay tiles on") < told.index("Hint: try")


def test_words_are_allowed_and_struck():
    saving.begin(trial("CATXZQE", MAST, flexible=True, teacher=False))
    told = session("allow xat", "I7 down XAT", "strike")
    practice = current_game()
    assert (told.count("Computer (casual) played"), len(practice.moves)) == (2, 2)
    assert f"{practice.struck[0]} is struck" in told


def test_the_timer_runs_at_the_prompt_and_pauses_when_the_game_is_left(monkeypatch):
    monkeypatch.setattr(play_prompt, "now", count(step=20).__next__)  # each wait takes 20 s
    saving.begin(trial("CATXZQE", MAST, timer=30))
    assert "on time" not in session("quit")
    monkeypatch.setattr(play_prompt, "now", count(10_000, step=20).__next__)
    told = session("quit")
    assert "You have used 20." in told and "You ran out of time and lost 10 points." in told
    assert (current_game().scores, current_game().seconds) == ((-10, 0), 40)


def test_two_people_hand_the_screen_over(monkeypatch):
    monkeypatch.setattr(play_prompt, "_wipe", lambda: print("WIPED"))
    saving.begin(practice := trial("CATXZQE", MAST, opponent="person", names=("Ida", "Bo")))
    before, after = session("", "I7 down CAT", "", "").split("WIPED")
    first, second = (f"Rack {' '.join(practice.rack(player))}" for player in (0, 1))
    assert first in before and second not in before and "Teacher" in before
    assert first not in after and "Teacher" not in after
    assert after.index("Bo, press Enter") < after.index(second)


def test_two_peoples_piped_turns_need_no_enter_between_them():
    saving.begin(trial("CATXZQE", MAST, opponent="person", teacher=False))
    session("\N{BYTE ORDER MARK}I7 down CAT", "pass", "", "swap XZ", "QUIT", "resign")
    assert [turn.kind for turn in current_game().turns] == ["play", "pass", "swap"]


def test_at_a_terminal_no_turn_is_taken_from_the_hand_over(monkeypatch):
    monkeypatch.setattr(play_prompt, "is_piped", lambda: False)
    saving.begin(trial("CATXZQE", MAST, opponent="person", teacher=False))
    session("resign", "pass", "resign", "resign")
    assert [turn.kind for turn in current_game().turns] == ["pass"]


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--stats --show", "--stats cannot be combined with --show"),
        ("--analyze --new", "--analyze cannot be combined with --new"),
        ("--reset-stats --name Ida", "--reset-stats cannot be combined with --name"),
        ("--new --game Ida", "--new"),
        ("--delete", "--game"),
        ("--delete --game Ida --show", "--show"),
        ("--games --game Ida", "--games"),
        ("--new --from game.png --board small", "drop --board"),
    ],
)
def test_no_flag_is_ignored(flags, reason):
    result = run("play", *flags.split())
    assert (result.exit_code, reason in result.stderr) == (2, True)


def test_a_killed_game_goes_on_where_it_was():
    saving.begin(trial("CATXZQE", MAST, opponent="person", teacher=False))
    with start("play", PYTHONUNBUFFERED="1") as process:
        process.stdin.write(b"\nI7 down CAT\n")
        process.stdin.flush()
        assert any(b"played CAT" in line for line in process.stdout)
        process.kill()
    assert "Player 1 played CAT at I7 down" in session("", "quit")


def test_a_game_starts_from_a_screenshot():
    position = Position.from_dict(
        answer("play", "--new", "--show", "--from", SCREENSHOT)["position"]
    )
    assert (position.board, sorted(position.rack)) == (label().board, sorted(label().rack))


def test_the_colour_styles_differ(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.delenv("NO_COLOR", raising=False)
    game = "play", "--new", "--show", "--seed", 1, "--colours"
    assert len({run(*game, style).stdout for style in ("standard", "wood", "sea", "berry")}) == 4


def test_a_saved_game_is_not_replaced_by_accident():
    assert "no practice game yet" in refusal("play", "--show")
    saving.begin(practice := trial("CAT"))
    result = run("play", "--stacking")
    assert (result.exit_code, "add --new" in result.stderr) == (2, True)
    assert "not over" in refusal("play", "--analyze")
    assert "missing.png" in refusal("play", "--new", "--from", "missing.png")
    assert current_game().id == practice.id


def test_a_replaced_game_is_named_and_can_be_analysed_or_taken_up_again():
    assert "No game has been" in said("play", "--games")
    saving.begin(trial("CATXZQE", MAST, opponent="person", names=("Ida", "Bo"), teacher=False))
    session("", "I7 down CAT", "quit")
    first = current_game()
    told = " ".join(run("play", "--new", "--show", "--opponent", "person").stderr.split())
    assert f'(Ida 6, Bo 0) is kept as "Game 1": `feudbot play --game {first.id} --analyze`' in told
    assert "Ida 6 · Bo 0" in said("play", "--games")
    [turn] = answer("play", "--game", first.id, "--analyze")["games"][0]["turns"]
    assert (turn["word"], turn["mistake"]) == ("CAT", True)
    assert answer("play", "--game", "game  1", "--show")["stage"] == first.stage
    assert "--games lists them" in refusal("play", "--game", "Game 2")
    session("", "pass", "quit")
    assert "Ida played CAT" in session("", "quit", options=["--game", "Game 1"])
    [other] = answer("play", "--games")["games"]
    assert (current_game().stage, other["moves"], other["replaced"]) == (first.stage, 1, True)


def test_a_misspelling_is_fined_once_and_struck_words_are_listed():
    saving.begin(trial("CATXZQE", MAST, spelling="ten", flexible=True, teacher=False))
    text = session("H7 down XM", "H7 down XM", "I7 down CAT", "strike", "quit")
    assert (text.count("lost 10 points"), text.count("XM is not in the word list")) == (1, 1)
    assert f"Struck in this game: {current_game().struck[0]}." in said("play", "--show")


def test_a_damaged_game_is_named_and_kept_until_it_is_deleted():
    saving.begin(practice := trial("CAT"))
    spoil(SavedGame, practice.id)
    assert "is damaged" in refusal("play")
    said("play", "--new", "--show")
    assert practice.id in run("play", "--games").stderr
    said("play", "--game", practice.id, "--delete")
    assert b"{oops" not in rows().values()


def test_a_game_is_deleted_by_its_name():
    saving.begin(turns.pass_turn(trial("CAT")))
    said("play", "--new", "--show")
    said("play", "--game", "game 1", "--delete")
    assert answer("play", "--games") == {"games": []}


def test_the_arena_takes_the_levels():
    assert "skilled against beginner: 2 games" in said("arena", "skilled", "beginner", "--games", 2)
