"""Seeded random positions, and the ways in which pictures of them get worn on their way."""

import io
import random
from collections.abc import Callable
from dataclasses import replace

from PIL import Image, ImageEnhance, ImageFilter

from feudbot.rules import BLANK, EMPTY, STANDARD_BONUSES, Position, Rules, Square, TileSet

SCREENS = ((720, 1280), (828, 1792), (1080, 2400), (750, 1334), (1200, 1600), (1920, 1200))


def random_position(language: str, rng: random.Random, tiles_down: int | None = None) -> Position:
    """Random tiles in the shape of a game. They spell nothing, so no word list can help."""
    tiles = TileSet.of(language)
    bag = sorted(tiles.bag().elements())
    rng.shuffle(bag)
    rules = Rules(tiles, STANDARD_BONUSES if rng.random() < 0.5 else random_layout(rng))
    goal = rng.randint(5, 85) if tiles_down is None else tiles_down
    down: dict[Square, str] = {}
    last: list[Square] = []
    while len(down) < goal:
        row, column = rng.choice(sorted(down)) if down else rules.centre
        length = rng.randint(3, 6)
        along = range(start := -rng.randrange(length), start + length)
        across = rng.random() < 0.5
        line = [(row, column + i) if across else (row + i, column) for i in along]
        if all(0 <= at < rules.size for square in line for at in square) and set(line) - set(down):
            last = [square for square in line if square not in down]
            for square in last:
                tile = bag.pop()
                down[square] = rng.choice(tiles.letters).lower() if tile == BLANK else tile
    scores = (rng.randint(0, 520), rng.randint(0, 520))
    empty = Position(rules, rules.empty_board(), tuple(bag[:7]), scores, tuple(last))
    return replace(empty, board=empty.board_with((*square, tile) for square, tile in down.items()))


def random_layout(rng: random.Random) -> tuple[str, ...]:
    squares = list("".join(STANDARD_BONUSES))
    squares.remove(EMPTY)
    rng.shuffle(squares)
    squares.insert(len(squares) // 2, EMPTY)
    return tuple("".join(squares[at : at + 15]) for at in range(0, 225, 15))


def saved(picture: Image.Image, kind: str = "PNG", **options: object) -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, **({"compress_level": 1} if kind == "PNG" else {}) | options)
    return file.getvalue()


def scaled(picture: Image.Image, width: int, how: int = Image.Resampling.BICUBIC) -> Image.Image:
    """Scaled to a width, or in landscape to the height at which its board is about as large."""
    factor = width / min(picture.width, 0.72 * picture.height)
    if picture.height >= 1.5 * picture.width:
        factor = width / picture.width
    return picture.resize((round(picture.width * factor), round(picture.height * factor)), how)


def sent(picture: Image.Image, *steps: tuple[int, int]) -> Image.Image:
    """Through a chat app once for each width and JPEG quality."""
    for width, quality in steps:
        picture = Image.open(io.BytesIO(saved(scaled(picture, width), "JPEG", quality=quality)))
    return picture


def _framed(picture: Image.Image, colour: str) -> Image.Image:
    frame = Image.new("RGB", (picture.width + 900, picture.height + 130), colour)
    frame.paste(picture, (310, 47))
    return frame


def _jpeg(picture: Image.Image, quality: int = 70) -> bytes:
    return saved(picture, "JPEG", quality=quality)


WEAR: dict[str, Callable[[Image.Image], bytes]] = {
    "as taken": saved,
    "720 px, JPEG 60": lambda p: _jpeg(scaled(p, 720), 60),
    "480 px, JPEG 40": lambda p: _jpeg(scaled(p, 480), 40),
    "forwarded 4 times": lambda p: _jpeg(sent(p, (700, 70), (610, 50), (530, 60)), 45),
    "420 px, WebP 15": lambda p: saved(scaled(p, 420), "WEBP", quality=15),
    "450 px on a white desktop": lambda p: _jpeg(_framed(scaled(p, 450), "white")),
    "600 px between black bars": lambda p: _jpeg(_framed(scaled(p, 600), "black")),
    "400 px, enlarged again": lambda p: _jpeg(scaled(sent(p, (400, 50)), 1000)),
    "500 px, sharpened": lambda p: _jpeg(scaled(p, 500).filter(ImageFilter.UnsharpMask(2, 200, 0))),
    "600 px, dithered": lambda p: saved(scaled(p, 600).convert("P")),
    "600 px, dimmed to 60%": lambda p: _jpeg(ImageEnhance.Brightness(scaled(p, 600)).enhance(0.6)),
    "450 px, nearest pixel": lambda p: _jpeg(scaled(p, 450, Image.Resampling.NEAREST)),
    "640 px, blur of 2 px": lambda p: _jpeg(scaled(p, 640).filter(ImageFilter.GaussianBlur(2))),
    "640 px, blur of 4 px": lambda p: _jpeg(scaled(p, 640).filter(ImageFilter.GaussianBlur(4))),
    "480 px, JPEG 10": lambda p: _jpeg(scaled(p, 480), 10),
    "360 px, JPEG 35": lambda p: _jpeg(scaled(p, 360), 35),
    "300 px, JPEG 20": lambda p: _jpeg(scaled(p, 300), 20),
    "240 px, JPEG 50": lambda p: _jpeg(scaled(p, 240), 50),
    "220 px, JPEG 15": lambda p: _jpeg(scaled(p, 220), 15),
    "180 px, JPEG 70": lambda p: _jpeg(scaled(p, 180)),
}
