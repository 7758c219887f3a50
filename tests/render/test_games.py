"""An analysis on the terminal, as a page and as JSON."""

import json
import re
from dataclasses import replace
from functools import cache
from html.parser import HTMLParser

import pytest
from rich.console import Console

from feudbot.messages import Voice, speaking, translated
from feudbot.render.html.analysis import analysis_html
from feudbot.render.json.analysis import analysis_json
from feudbot.render.sentences.analysis import standing
from feudbot.render.terminal.analysis import AnalysisView
from feudbot.review.analysis import analyze
from feudbot.review.game_report import GameReport, Incident
from feudbot.rules import Position
from tests.games.examples import FIRST, GREEDY, SECOND, THIRD, after, start

NASTY = "<script>[red]\x1b[2J&\n.png"


@cache
def analysis():
    """A game with a gap at its end, a position by itself, and two files that were left out."""
    plays = (
        ("me", "K15>", ".N"),
        ("opponent", "H7>", "Å"),
        ("me", "G7>", "P"),
        ("opponent", "H6>", "R"),
    )
    late = replace(after(THIRD, "MMVVDDI", *plays), scores=None)
    named = [(NASTY, FIRST), ("b", SECOND), ("c", THIRD), ("d", late), ("e", THIRD)]
    found = analyze([*named, ("f", start("MMVVDDE"))], thinking=GREEDY)
    return replace(found, errors=((NASTY, "No board."),))


def shown(width):
    console = Console(width=width, markup=False)
    with console.capture() as capture:
        console.print(AnalysisView(analysis()), crop=False)
    return capture.get()


def test_the_terminal_tells_the_turns_the_gap_and_the_summary():
    text, turn = shown(120), analysis().games[0].turns[0]
    best = turn.verdict.best.move
    row = rf"1 +You +HUSEAKL +HUS H8 +9 +9-0 +\w+!? \w+ \({best.score}\) +{turn.cost}"
    assert re.search(row, text)
    assert re.search(r"5 +You +EABRTIN +unknown +\? +\?", text)
    assert "Not known: who laid which of 4 tiles" in text
    assert f"Turn 1 cost {turn.cost} points" in text
    assert "[H][U][S]" in text
    assert "You found the best move, or one as good, on 0 of 2 turns (0%)" in text
    assert "Words on the board (0): none" in text
    assert "e is left out, as it shows the same position as c." in text
    assert "\x1b" not in text
    assert "<script>[red]\\x1b[2J&\\n.png is left out: No board." in text


@pytest.mark.parametrize("width", [60, 80, 110])
def test_a_game_fits_the_terminal(width):
    game = shown(width).partition("Game 2")[0]
    assert max(len(line.rstrip()) for line in game.splitlines()) <= width


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_the_page_stands_alone_and_keeps_names_as_text():
    page = Page(analysis_html(analysis()))
    assert not {tag for tag, _ in page.tags} & {"script", "link", "img", "iframe"}
    assert all(a.get("href", "#").startswith("#") and "src" not in a for _, a in page.tags)
    assert "url(" not in page.text
    assert "<script>[red]\\x1b[2J&\\n.png is left out" in page.text
    drawings = [attributes["class"] for tag, attributes in page.tags if tag == "svg"]
    assert (drawings.count("chart"), drawings.count("board")) == (1, 7)


def test_the_json_has_all_that_it_takes_to_draw_each_turn():
    data = json.loads(json.dumps(analysis_json(analysis())))
    game, alone = data["games"]
    assert len({tuple(turn) for turn in game["turns"]}) == 1
    for turn, following in zip(game["turns"], game["turns"][1:], strict=False):
        board = Position.from_dict(turn["position"]).board_with(turn["placements"])
        assert board == Position.from_dict(following["position"]).board
    unknown = game["turns"][-1]
    assert (unknown["kind"], unknown["word"], unknown["score"]) == ("unknown", None, None)
    assert unknown["best_score"] == unknown["top"]["score"] > 0
    assert (game["gaps"][0]["after_turn"], game["best_share"], game["study"]) == (5, 0, None)
    assert alone["study"]["advice"]["candidates"][0]["score"] > 0
    assert data["duplicates"] == [{"file": "e", "same_as": "c"}]


def test_a_file_name_cannot_start_a_line_of_its_own():
    assert shown(120).count("&\\n.png") == 2


def test_the_json_says_what_the_terminal_says():
    game, alone = analysis_json(analysis())["games"]
    text, first, last = " ".join(shown(120).split()), game["turns"][0], game["turns"][-1]
    played, best = first["shown"][:2]
    assert (played["role"], played["text"]) == ("played", "HUS at H8 across for 9 points")
    assert (best["role"], last["shown"][0]["text"]) == ("best", "Unknown")
    said = [first["title"], first["verdict"], best["text"], game["gaps"][0]["text"], *game["key"]]
    assert [line for line in said + alone["study"]["lines"] if line not in text] == []


@pytest.mark.parametrize(
    ("scores", "state", "code"),
    [
        ((9, 8), {"is_over": True}, "standing_won"),
        ((8, 9), {"is_over": True}, "standing_lost"),
        ((9, 9), {"is_over": True}, "standing_drawn"),
        ((9, 8), {}, "standing_ahead"),
        ((8, 9), {}, "standing_behind"),
        ((9, 9), {}, "standing_level"),
        ((9, 8), {"ending": "resigned"}, "standing_over"),
        ((9, 8), {"resigned": "me"}, "standing_resigned_me"),
        (
            (8, 9),
            {"incidents": (Incident(0, "opponent", "resign", 0, (8, 9)),)},
            "standing_resigned_opponent",
        ),
        (None, {}, "unscored_open"),
        (None, {"ending": "out", "is_over": True}, "unscored_over"),
        (None, {"resigned": "me"}, "unscored_resigned_me"),
        (None, {"resigned": "opponent"}, "unscored_resigned_opponent"),
    ],
)
def test_the_headline_names_a_winner_only_where_one_is_known(scores, state, code):
    game = GameReport(replace(analysis().games[0].position, scores=scores), (), **state)
    assert standing(game).code == code


def test_the_json_is_still_messages_for_the_page_to_translate():
    with speaking(Voice("da", "page")):
        game, alone = translated(analysis_json(analysis()))["games"]
    assert [turn["title"] for turn in game["turns"][1::3]] == ["Tur 2", "Tur 5"]
    assert game["turns"][0]["shown"][0]["text"] == "HUS på H8 vandret til 9 point"
    assert game["gaps"][0]["text"].startswith("Ukendt: hvem der lagde hvilke af 4 brikker")
    assert game["figures"][0] == {
        "caption": "bedst eller lige så godt, 0 af 2 ture",
        "text": "0\xa0%",
    }
    assert alone["study"]["lines"][0].startswith("Læg ")
