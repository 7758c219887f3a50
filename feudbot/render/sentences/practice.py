"""The game's JSON in English sentences, for the terminal."""

from collections.abc import Iterator

from feudbot.play.settings import PENALTY
from feudbot.render.json.advice import Json
from feudbot.render.text import BONUS_NAMES, counted, listed
from feudbot.rules import spell, square_name

_ROLES = {"you": "You", "first": "Player 1", "second": "Player 2"}


def called(name: str, role: str) -> str:
    return name or _ROLES.get(role, f"Computer ({role})")


def who(view: Json, player: int) -> str:
    return called(view["players"][player]["name"], view["players"][player]["role"])


def standing(view: Json) -> str:
    """You 212 · Computer (casual) 187 · 41 tiles in the bag"""
    parts = [f"{who(view, player)} {view['players'][player]['score']}" for player in (0, 1)]
    bag = view["in_bag"]
    parts.append(f"{counted(bag, 'tile')} in the bag" if bag else "the bag is empty")
    return " · ".join(parts)


def reminders(view: Json) -> Iterator[str]:
    if view["passes_left"] == 1:
        yield "One more pass or swap ends the game."
    if period := view["settings"]["timer"]:
        used = f" You have used {int(view['seconds'])}." if view["seconds"] >= 1 else ""
        yield f"Every {counted(period, 'second')} of this turn cost {PENALTY} points.{used}"


def move_text(move: Json) -> str:
    if move["kind"] == "play":
        where = f"{move['at']} {move['direction']}"
        return f"{move['word']} at {where} for {counted(move['score'], 'point')}"
    return f"swapping {spell(move['tiles'])}" if move["tiles"] else "passing"


def turn_line(view: Json, turn: Json) -> str:
    lost = f"lost {counted(-turn['points'], 'point')}"
    match turn["kind"]:
        case "play":
            others = turn["move"]["words"][1:]
            did = f"played {move_text(turn['move'])}"
            did += f", also making {listed(others)}" if others else ""
        case "swap":
            did = f"swapped {counted(turn['swapped'], 'tile')}"
        case "misspelt":
            did = f"{lost}, as the word list lacks {listed(turn['misspelt'])}"
        case "overtime":
            did = f"{lost} on time"
        case kind:
            did = "passed" if kind == "pass" else "resigned"
    return f"{who(view, turn['player'])} {did}."


def hint_line(view: Json) -> str:
    hint, left = view["hint"], view["players"][view["viewer"]]["hints_left"]
    if move := hint["move"]:
        blanks = [tile.upper() for _, _, tile in move["placements"] if tile.islower()]
        text = f"try {move_text(move)}" + (f", with a blank as {listed(blanks)}" if blanks else "")
    elif hint["squares"]:
        text = f"lay tiles on {listed(square_name(square) for square in hint['squares'])}"
    else:
        text = f"it is best to {hint['kind']}"
    return f"Hint: {text}." + ("" if left is None else f" {counted(left, 'hint')} left.")


def lesson_line(lesson: Json) -> str:
    best = move_text(lesson["best"])
    if lesson["verdict"] == "best":
        return "Teacher: that was the best move I could find."
    if lesson["verdict"] == "close":
        return f"Teacher: about as good as my choice, {best}."
    reasons = [_reason(reason, lesson) for reason in lesson["reasons"]]
    why = listed(reasons) if reasons else "does better over the turns that follow"
    return f"Teacher: {best} was about {lesson['gain']} points better. It {why}."


def _reason(reason: Json, lesson: Json) -> str:
    points = reason["points"]
    if reason["kind"] == "points":
        return f"scores {points} more"
    if reason["kind"] == "reply":
        return f"gives the opponent {points} fewer on average"
    kept = f"keeps {spell(lesson['kept'])}" if lesson["kept"] else "empties the rack"
    return f"{kept} (worth {points} more)"


def ending_lines(view: Json) -> Iterator[str]:
    if view["ending"] == "passes":
        yield "Too many turns in a row went without a play."
    for seat, player in enumerate(view["players"]):
        if points := player["leftovers"]:
            tiles = spell(player["rack"]) or "the opponent's tiles"
            yield f"{who(view, seat)}: {points:+} for {tiles}."
    scores = sorted((player["score"] for player in view["players"]), reverse=True)
    if view["winner"] is None:
        yield f"The game is a draw, at {scores[0]} each."
    else:
        by = "" if view["ending"] == "resigned" else f", {scores[0]} to {scores[1]}"
        yield f"{who(view, view['winner'])} won{by}."


def square_lines(square: Json) -> Iterator[str]:
    bonus = BONUS_NAMES.get(square["bonus"], "plain square")
    tiles = [tile if tile.isupper() else f"a blank {tile.upper()}" for tile in square["tiles"]]
    yield f"{square['at']} is a {bonus}" + (f", under {listed(tiles, 'then')}." if tiles else ".")
    for word in square["words"]:
        yield f"{word['word']}: {word['text'] or word['url']}"
