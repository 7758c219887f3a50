"""From bytes and corrections to a reading."""

import json
import subprocess
import sys

from feudbot.review.reading import Overrides, read_position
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
