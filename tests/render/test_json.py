import json

from feudbot.render.forms import report_json
from feudbot.rules import Position
from tests.render.examples import ENDGAME, POSITION, STRONG


def written(report):
    return json.loads(json.dumps(report_json(report), allow_nan=False))


def test_a_candidate():
    said = {"gist", "directions", "reasons", "comparison", "warnings"}
    assert {
        key: value for key, value in written(STRONG)["candidates"][0].items() if key not in said
    } == {
        "kind": "play",
        "word": "ÅR",
        "words": ["ÅR", "SÅ"],
        "score": 10,
        "square": [8, 8],
        "at": "I9",
        "direction": "across",
        "placements": [[8, 8, "Å"], [8, 9, "r"]],
        "tiles": ["Å", "?"],
        "unsure": ["SÅ"],
        "kept": ["E", "K", "R", "T", "Ø"],
        "value": -9.5,
        "expected_reply": 19.5,
        "leave_value": 3.25,
        "win_chance": 0.614,
        "close_to_next": True,
        "instead_of": None,
        "risk": None,
        "landings": [[9, 8, 0.4]],
        "parts": {"points": 10, "kept": 3.25, "reply": -19.5, "later": -3.25},
        "shown_parts": {"points": 10, "kept": 3.2, "reply": -19.5, "later": -3.2},
        "noise": None,
        "final_lead": 15.5,
    }


def test_the_reading_and_the_best_sure_move():
    data = written(STRONG)
    assert Position.from_dict(data["position"]) == POSITION
    assert (data["doubts"][0]["at"], data["doubts"][0]["alternatives"]) == ("H8", ["Ø"])
    assert (data["best_sure"]["word"], data["best_sure"]["risk"]["at"]) == ("SÅRET", "K15")
    assert (data["endgame"], data["in_bag"], len(data["unseen"])) == (None, 87, 94)


def test_an_endgame():
    end = written(ENDGAME)["endgame"]
    assert [move["kind"] for move in end.pop("line")] == ["play", "pass"]
    assert end == {
        "decided": False,
        "spread": 14,
        "exact": True,
        "opponent_rack": ["N", "Z"],
        "opening": ["The opponent holds NZ.", "The endgame, proven best for this word list:"],
        "turns": ["You: År at I9 across for 10 points"],
        "outcome": "Final score: you 230, opponent 191, so you win by 39.",
        "final_scores": [230, 191],
        "unsure": ["SÅ"],
    }
