"""Positions as people type and save them: JSON, or 15 lines of text and a rack."""

import json
import re
from difflib import get_close_matches
from typing import Any, NamedTuple

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules.board import STANDARD_BONUSES, Rules, parse_square, square_name
from feudbot.rules.parsing import split_tiles
from feudbot.rules.position import Position
from feudbot.rules.text import text_of, without_invisible
from feudbot.rules.text_board import SIZE, Line, grid_lines, take_grids
from feudbot.rules.tiles import LANGUAGES, RACK_SIZE, TileSet, spell
from feudbot.rules.whole_numbers import whole

MAX_POSITION_BYTES = 1_000_000
_MOST_LINES = 200
_LONGEST_LINE = 400
_GRIDS = ("board", "bonuses")

_LABELS = {
    "language": "language",
    "sprog": "language",
    "rack": "rack",
    "tiles": "rack",
    "letters": "rack",
    "brikker": "rack",
    "bogstaver": "rack",
    "scores": "scores",
    "score": "scores",
    "stilling": "scores",
    "passes": "passes",
    "last move": "last_move",
}
# What people also write. A line with one of these that says something else may be a remark.
_LOOSE_LABELS = {
    "points": "scores",
    "point": "scores",
    "pass": "passes",
    "pas": "passes",
    "sidste træk": "last_move",
}
_ALL_LABELS = _LABELS | _LOOSE_LABELS
_KEYS = ("board", "bonuses", "pending", "rules", *dict.fromkeys(_LABELS.values()))
_MOST_NAMED = 5
_LABELLED = re.compile(rf"({'|'.join(_ALL_LABELS)})\b(?:\s*[:=,;\t]|\s|$)(.*)", re.IGNORECASE)
_OWN_NAMES = {
    "dansk": "da",
    "svenska": "sv",
    "nederlands": "nl",
    "bokmål": "nb",
    "nynorsk": "nn",
    "deutsch": "de",
    "français": "fr",
    "español": "es",
    "português": "pt",
    "suomi": "fi",
}


class Typed(NamedTuple):
    fields: dict[str, Any]  # for `Position.from_dict`, but it may lack a language or a rack
    notes: tuple[str, ...]  # on what was not understood


def parse_typed(data: bytes) -> Typed:
    if len(data) > MAX_POSITION_BYTES:
        raise FeudbotError(Message("position_too_large"))
    if (text := text_of(data)) is None or re.search(r"[\x00-\x08]", text):
        raise FeudbotError(Message("not_a_position"))
    if not text.strip():
        raise FeudbotError(Message("position_file_empty"))
    is_json = text.lstrip().startswith("{") or ("{" in text and '"board"' in text.lower())
    fields, strange = _from_json(text) if is_json else _from_text(text)
    if isinstance(language := fields.get("language"), str):
        fields["language"] = _language_code(language)
    if more := len(strange[_MOST_NAMED:]):
        strange[_MOST_NAMED:] = [Message("places_more", count=more)]
    return Typed(fields, (Message("lines_not_understood", lines=strange),) if strange else ())


def write_typed(position: Position) -> str:
    """Write text that reads back as the same position. Other rules than Wordfeud's need JSON."""
    if "rules" in (data := position.to_dict()):
        return "{\n" + ",\n".join(_json_member(*member) for member in data.items()) + "\n}"
    lines = [f"Language: {position.language}", f"Rack: {spell(position.rack)}".rstrip()]
    if position.scores is not None:
        lines.append(f"Scores: {position.scores[0]} {position.scores[1]}")
    if position.last_move:
        lines.append(f"Last move: {' '.join(map(square_name, position.last_move))}")
    if position.passes:
        lines.append(f"Passes: {position.passes}")
    lines += ["", *grid_lines(position.board)]
    if position.bonuses != STANDARD_BONUSES:
        lines += ["", "Bonuses:", *grid_lines(position.bonuses)]
    return "\n".join(lines)


def _json_member(key: str, value: object) -> str:
    """A grid gets a line for each row."""
    return f'"{key}": {json.dumps(value, ensure_ascii=False, indent=2 if key in _GRIDS else None)}'


def parse_scores(text: str) -> tuple[int, int]:
    """Parse two numbers, such as 212-187 or 212 187."""
    number = r"(-?[0-9]{1,5})"
    if found := re.fullmatch(rf"{number}(?:\s*[-–,;:/]\s*|\s+){number}", _tidy_scores(text)):
        return int(found[1]), int(found[2])
    raise FeudbotError(Message("not_two_scores", text=f"{text!r:.40}"))


def _tidy_scores(text: str) -> str:
    """In `10 -3` the dash is a minus, and in `10-3` and `10 - 3` it is not."""
    return re.sub(r"(?<=[0-9])\s+-(?=[0-9])", ",-", text.strip().replace("−", "-"))


def _language_code(text: str) -> str:
    name = text.strip().lower()
    names = _OWN_NAMES | {TileSet.of(code).name.lower(): code for code in LANGUAGES}
    return names.get(name, name)


def _from_json(text: str) -> tuple[dict[str, Any], list[str]]:
    try:
        # `read` puts its doubts below the position as comments, also below JSON.
        data = json.loads(re.sub(r"(?m)^#.*", "", text), object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        fault = Message("position_not_json", line=error.lineno, column=error.colno)
        raise FeudbotError(fault) from None
    except (ValueError, RecursionError):
        raise FeudbotError(Message("not_a_position")) from None
    if not isinstance(data, dict):
        raise FeudbotError(Message("not_a_position"))
    # What `read --json` and `best --json` write is a position too.
    fields: dict[str, Any] = data["position"] if isinstance(data.get("position"), dict) else data
    for name in _GRIDS:
        if isinstance(fields.get(name), str):
            fields[name] = fields[name].strip().splitlines()
    # Programs add keys of their own, so only one that seems meant for us is worth a note.
    meant = {*_KEYS, *_ALL_LABELS}
    strange = [key for key in fields if key not in _KEYS and get_close_matches(key, meant, 1, 0.8)]
    return fields, [f"{key!r:.40}" for key in strange]


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        _set_once(fields, key.strip().lower(), value)
    return fields


def _set_once(fields: dict[str, Any], name: str, value: object) -> None:
    if fields.setdefault(name, value) != value:
        raise FeudbotError(Message("position_key_repeated", key=f"{name!r:.40}"))


def _from_text(text: str) -> tuple[dict[str, Any], list[str]]:
    text = without_invisible(text).replace("…", "...").replace("\xa0", " ")
    lines = [Line(number, line) for number, line in enumerate(text.splitlines(), 1)]
    lines = [line for line in lines if _says_something(line.text)]
    if len(lines) > _MOST_LINES or any(len(line.text) > _LONGEST_LINE for line in lines):
        raise FeudbotError(Message("not_a_position"))
    labelled = {line: found for line in lines if (found := _label(line.text))}
    grids, above, below = take_grids([line for line in lines if line not in labelled])
    if not grids:
        raise FeudbotError(Message("not_a_position"))
    fields: dict[str, Any] = dict(zip(_GRIDS, grids, strict=False))
    strange = [*above, *below]
    for line, (label, value) in sorted(labelled.items(), key=lambda x: x[1][0] in _LOOSE_LABELS):
        try:
            _set_once(fields, _ALL_LABELS[label], _value(label, value))
        except FeudbotError:
            if label in _LABELS:
                raise
            strange.append(line)
    if not fields.get("rack"):
        for line in below:
            if _is_rack(bare := _bare(line.text)):
                fields["rack"] = fields.get("rack") or bare
                _set_once(fields, "rack", bare)
                strange.remove(line)
    return fields, [
        Message("numbered_line", line=number, text=f"{_bare(text)!r:.40}")
        for number, text in sorted(strange)
        if any(map(str.isalnum, text))  # unlike a frame
    ]


def _says_something(line: str) -> bool:
    """Return whether to keep a line. A spreadsheet's empty row counts, though it is all tabs."""
    return bool(line.strip() or line.count("\t") >= SIZE - 1) and not line.lstrip().startswith("#")


def _label(line: str) -> tuple[str, str] | None:
    found = _LABELLED.fullmatch(_bare(line))
    if found is None:
        return None
    label, value = found[1].lower(), _bare(found[2])
    if (name := _ALL_LABELS.get(label)) is None:  # it matched only with its case folded
        return None
    # Without a colon it may be a title, such as "Letters from Monday's game".
    is_plain = not re.match(r"\s*[:=]", found.string[found.end(1) :])
    is_value = _is_rack(value) if name == "rack" else len(value.split()) == 1 or value[:1].isdigit()
    return None if is_plain and not is_value else (label, value)


def _bare(text: str) -> str:
    """Without the quotes and empty cells that a spreadsheet adds."""
    return re.sub('["“”]', "", text).strip(" \t,;")


def _is_rack(text: str) -> bool:
    """Return whether it looks like a rack. One tile too many counts, to get a clear refusal."""
    tiles = [tile for tile in split_tiles(text) if tile != ","]
    return 0 < len(tiles) <= RACK_SIZE + 1 and all(t.isalpha() or t in "?*_" for t in tiles)


def _value(label: str, text: str) -> object:
    name = _ALL_LABELS[label]
    if name == "passes" and label in _LOOSE_LABELS:
        whole(text, "passes", 0, Rules.pass_limit - 1)
    if name == "scores":
        return parse_scores(text) if text else None
    if name == "last_move":
        return [parse_square(square) for square in re.findall(r"[^\s,;]+", text)]
    return text if name == "rack" else text or None
