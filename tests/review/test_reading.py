"""From bytes and corrections to a reading."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from feudbot.cli import main
from feudbot.errors import FeudbotError
from feudbot.review.reading import Overrides, read_position
from feudbot.rules import Position, Rules, square_name
from tests.rules.examples import at_terminal, in_danish, position

TYPED = position("AB?", {"G8": "HUs"}).to_dict()


def test_corrections_and_doubts_are_told_in_either_language():
    fixes = ("I8=empty", "A1=å", "B1=TW", "J8=s,H9=e")
    reading = read_position(json.dumps(TYPED).encode(), Overrides(fixes=fixes))
    told = [*reading.notes, *(doubt.message for doubt in reading.doubts)]
    assert told == [
        "As you corrected it, I8 is empty, A1 is a blank Å, B1 is a triple word, "
        "J8 is a blank S and H9 is a blank E.",
        "There are 4 blanks, but Danish has only 2: check A1, J8, H9 and the rack.",
        "The tile on A1 touches no other tile.",
        "The tile on J8 touches no other tile.",
    ]
    assert in_danish(told[:2]) == [
        "Du har rettet det, så I8 er tomt, A1 er et blankt Å, B1 er tredobbelt ord, "
        "J8 er et blankt S og H9 er et blankt E.",
        "Der er 4 blanke brikker, men på dansk er der kun 2. Tjek A1, J8, H9 og dine brikker.",
    ]


def test_only_the_terminal_is_told_of_its_flag():
    [note] = read_position(json.dumps(TYPED | {"language": None}).encode(), prefer="da").notes
    assert note == "The position names no language, so it is Danish, the language last used."
    assert at_terminal(note) == f"{note} --language changes it."


def test_a_typed_position_needs_no_picture_library():
    script = """
import sys
sys.modules.update(PIL=None, cv2=None, pillow_heif=None)
from feudbot.review.reading import read_position
from feudbot.vision import MAX_IMAGE_BYTES, looks_like_picture
print(looks_like_picture(b"GIF89a"), *read_position(sys.stdin.buffer.read()).position.rack)
"""
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, input=json.dumps(TYPED).encode(), capture_output=True)
    assert (done.stdout.strip(), done.stderr) == (b"True A B ?", b"")


@pytest.mark.parametrize("options", ["--board small", "--rules classic", "--stacking"])
def test_the_commands_take_what_a_practice_game_shows(options):
    def output(*arguments, given=None):
        done = CliRunner().invoke(main, arguments, input=given)
        assert done.exit_code == 0, done.output
        return done.stdout

    shown = output("play", "--new", "--json", "-l", "en", "--opponent", "person", *options.split())
    wanted = Position.from_dict(json.loads(shown)["position"])
    assert wanted.rules != Rules(wanted.tiles)
    assert read_position(output("read", "-", given=shown).encode()).position == wanted
    fix = ("--rack", "CAT", "--fix", f"{square_name(wanted.rules.centre)}=S", "--json")
    moves = json.loads(output("moves", "-", *fix, given=shown))["moves"]
    best = json.loads(output("best", "-", "--strategy", "greedy", *fix, given=shown))
    assert "CATS" in {move["word"] for move in moves}
    assert best["candidates"][0]["score"] == moves[0]["score"]


def test_a_correction_must_lie_on_a_small_board():
    small = TYPED | {"rules": {"size": 3}, "board": ["..."] * 3, "bonuses": ["..."] * 3}
    with pytest.raises(FeudbotError, match="from A1 to C3"):
        read_position(json.dumps(small).encode(), Overrides(fixes=("D1=A",)))


def test_a_tile_taken_from_a_random_board_leaves_its_bonus_in_doubt():
    bonuses = ["TD" * 7 + "d"] * 2 + ["." * 15] * 13
    data = json.dumps(TYPED | {"bonuses": bonuses}).encode()
    [doubt] = read_position(data, Overrides(fixes=("I8=empty",))).doubts
    assert (doubt.kind, doubt.square) == ("square", (7, 8))
    assert at_terminal(doubt.message).endswith("DL, TL, DW, TW or plain.")
    for settled in "I8=plain", "I8=empty,I8=TW", "A1=empty":
        assert not read_position(data, Overrides(fixes=(settled,))).doubts
