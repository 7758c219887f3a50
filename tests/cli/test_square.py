"""`best --square`, and the operation that gives the same."""

from feudbot.service.threats import SquareQuestion, threats
from feudbot.steps import finish
from tests.cli.running import FIXTURES, answer, refusal, said

POSITION = FIXTURES / "danish.json"
QUICK = POSITION, "--strategy", "reply", "-n", 50


def test_the_terminal_its_json_and_the_operation_agree():
    advice = answer(*QUICK, "--square", "k10")
    found, best = advice["threats"], advice["candidates"][0]
    text = said(*QUICK, "--square", "K10")
    assert found["is_threat"]
    for note in (found["summary"], *found["block_notes"]):
        assert note["message"] in text
    assert all(word["word"] in text.upper() for word in found["words"])
    after = f"{best['at']} {best['direction']} {best['word']}"
    asked = SquareQuestion(
        data=POSITION.read_bytes(), square="K10", after=after, strategy="reply", n=50
    )
    served = finish(threats(asked))
    assert (served["share"], served["words"]) == (found["share"], found["words"])
    assert served["block"]["placements"] == found["block"]["placements"]


def test_a_square_that_is_taken_or_off_the_board_is_refused():
    assert refusal(*QUICK, "--square", "H8") == "There is a tile on H8: choose an empty square."
    assert "'Z99'" in refusal(*QUICK, "--square", "Z99")
