"""Positions and screenshots for the page and the API."""

import json
import random
from functools import cache
from pathlib import Path

from PIL import ImageDraw

from feudbot import Lexicon, legal_moves, read_screenshot
from feudbot.rules import Game, Move, Position, Rules, TileSet
from scripts.draw_screenshot import draw_screenshot
from scripts.drawn_games import saved

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
SCREENSHOT = (FIXTURES / "danish.png").read_bytes()
POSITION = json.loads((FIXTURES / "danish.json").read_text(encoding="utf-8"))


def typed(rack="KAFFERS", language="da", centre="HUS", **fields):
    """A position with one word, which starts on H8."""
    board = ["." * 15] * 15
    board[7] = f"{'.' * 7}{centre}".ljust(15, ".")
    return {"language": language, "rack": rack, "board": board, **fields}


@cache
def played(seed, language="da"):
    """A whole game as (position, move) for each turn. The first player takes the third best."""
    rng, lexicon = random.Random(seed), Lexicon.load(language)
    game, turns = Game.deal(Rules(TileSet.of(language)), rng), []
    while not game.over:
        plays = legal_moves(game.position, lexicon)[: 1 if game.player else 3]
        turns.append((game.position, plays[-1] if plays else Move.passing()))
        game = game.after(turns[-1][1], rng)
    return turns


def screenshot(position):
    return saved(draw_screenshot(position))


def smudged(fields, square):
    """A screenshot with a blot on that square's tile."""
    picture = draw_screenshot(Position.from_dict(fields))
    left, top, right, _ = read_screenshot(saved(picture)).board_box
    cell = (right - left) / 15
    x, y = left + (square[1] + 0.2) * cell, top + (square[0] + 0.3) * cell
    ImageDraw.Draw(picture).ellipse((x, y, x + 0.45 * cell, y + 0.4 * cell), "black")
    return saved(picture)


def file(data, name="game.png"):
    """As Playwright's file chooser takes it."""
    return {"name": name, "mimeType": "image/png", "buffer": data}
