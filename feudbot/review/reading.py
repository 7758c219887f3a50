"""From a file's bytes and the player's corrections to a position with its doubts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from feudbot.errors import FeudbotError, NoBoardError
from feudbot.games.corrections import Correction, corrected, correction_of
from feudbot.messages import Message
from feudbot.rules import LANGUAGES, Placement, Position, Square, square_name, words_on
from feudbot.rules.fixes import parse_fixes
from feudbot.rules.impossible import impossibilities
from feudbot.rules.parsing import parse_rack
from feudbot.rules.reading import Reading, describe_square
from feudbot.rules.typed import parse_typed
from feudbot.vision import looks_like_picture, read_screenshot
from feudbot.vision.headers import is_own_picture


@dataclass(frozen=True)
class Overrides:
    """Overrides are what the player says, and they win over what the file says."""

    language: str | None = None
    rack: str | None = None
    fixes: tuple[str, ...] = ()  # such as "H8=Å"
    scores: tuple[int, int] | None = None
    passes: int | None = None


def read_position(
    data: bytes, overrides: Overrides | None = None, *, prefer: str | None = None
) -> Reading:
    """Read a screenshot or a typed position. `prefer` is the language where nothing tells."""
    overrides = overrides or Overrides()
    if is_own_picture(data):
        raise NoBoardError(Message("own_picture"))
    if looks_like_picture(data):
        reading = read_screenshot(data, overrides.language, prefer=prefer)
        reading = replace(reading, seen=tuple(word for word, _ in words_on(reading.position)))
    else:
        reading = _read_typed(data, overrides, prefer)
    return overridden(reading, overrides)


def as_reading(seen: Reading | Position) -> Reading:
    """Return it as a reading. A position that came from no picture has no doubts."""
    return Reading(seen) if isinstance(seen, Position) else seen


def _read_typed(data: bytes, overrides: Overrides, prefer: str | None) -> Reading:
    fields, notes = parse_typed(data)
    if overrides.rack is not None:
        fields["rack"] = ""
    elif "board" in fields and fields.get("rack") is None:
        raise FeudbotError(Message("position_lacks_rack"))
    if language := overrides.language or fields.get("language"):
        position = Position.from_dict(fields | {"language": language})
        return Reading(position, notes=notes, pending=_pending(fields, position))
    position, *rivals = _likeliest(fields, overrides.rack or "", prefer)
    why = "language_as_last" if position.language == prefer else "language_by_guess"
    why = Message(why if rivals else "language_by_words")
    note = Message("language_not_named", language=position.tiles.name, why=why)
    pending = _pending(fields, position)
    return Reading(position, notes=(note, *notes), language_guessed=bool(rivals), pending=pending)


def _pending(fields: dict[str, Any], position: Position) -> tuple[Placement, ...]:
    """The tiles that were typed on the board, and went back to the rack."""
    if not fields.get("pending"):
        return ()
    typed = Position.from_dict(fields | {"language": position.language, "pending": None})
    return tuple(laid for laid in typed.placed if laid not in position.placed)


def _likeliest(fields: dict[str, Any], rack: str, prefer: str | None) -> list[Position]:
    """The position in the languages that fit it best: the preferred one first, then Danish."""
    from feudbot.words import NotDownloadedError

    fitting, errors = [], []
    for language in sorted(LANGUAGES, key=lambda code: (code != prefer, code != "da")):
        try:
            position = Position.from_dict(fields | {"language": language})
            parse_rack(rack, position.tiles)
            fitting.append((_fit(position), position))
        except NotDownloadedError:
            raise
        except FeudbotError as error:
            errors.append(error)
    if not fitting:
        raise errors[0]
    best = max(fit for fit, _ in fitting)
    return [position for fit, position in fitting if fit == best]


def _fit(position: Position) -> int:
    """The letters in known words, less a few for each thing that cannot be."""
    from feudbot.words import Lexicon

    try:
        lexicon = Lexicon.load(position.language)
    except FeudbotError:
        # A damaged file of the player's must not hand the game to another language.
        lexicon = Lexicon.bundled(position.language)
    known = sum(len(run) for word, run in words_on(position) if word in lexicon)
    return known - 3 * len(impossibilities(position))


def overridden(reading: Reading, overrides: Overrides) -> Reading:
    """Return the reading as the player says it is, with a note of the squares that they fixed."""
    fixes = parse_fixes(overrides.fixes, reading.position.rules.size)
    rest = Correction(rack=overrides.rack, scores=overrides.scores, passes=overrides.passes)
    reading = corrected(reading, correction_of(fixes, reading.position), rest)
    return with_squares_noted(reading, dict.fromkeys(fix.square for fix in fixes))


def with_squares_noted(reading: Reading, fixed: Iterable[Square]) -> Reading:
    shown = [
        Message("square_shows", at=square_name(at), what=describe_square(reading.position, at))
        for at in fixed
    ]
    if not shown:
        return reading
    return replace(reading, notes=(*reading.notes, Message("as_corrected", squares=shown)))
