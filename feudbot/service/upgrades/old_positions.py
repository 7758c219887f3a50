"""The positions that earlier releases kept in the browser, and their named ones, as games."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, structs

from feudbot.errors import FeudbotError
from feudbot.games.corrections import Correction
from feudbot.games.filed import FiledGame, FiledPosition, mark_of_position
from feudbot.games.names import tidied
from feudbot.games.record import Shot
from feudbot.games.sorting import games_with_twins
from feudbot.games.stored_readings import StoredReading
from feudbot.messages import Voice, speaking
from feudbot.rules import Position
from feudbot.rules.reading import Reading
from feudbot.service.advice import Recheck
from feudbot.steps import finish

_FAULTS = FeudbotError, msgspec.ValidationError


class _Name(Struct):
    name: str
    position: dict[str, Any]


class _Names(Struct):
    format: Annotated[int, Meta(ge=1, le=1)]
    games: list[_Name]


class _OldEntry(Struct):
    """What an entry of `advice.positions` has beside its reading."""

    id: Annotated[str, Meta(pattern=r"^[0-9a-zA-Z]{1,40}$")]
    time: Annotated[float, Meta(ge=0, lt=2**32 * 1000)]  # in milliseconds
    file: str | None = None
    origin: Any = None  # 09efedb has it for whatever was not begun by hand
    game_name: str | None = None
    corrected: bool | None = None
    one_score: tuple[int | None, int | None] | None = None


class _UndoStep(Struct):
    id: str
    was: dict[str, Any]


def named_games(fields: dict[str, Any]) -> list[FiledGame] | None:
    """A game for each name in the terminal's `names.json`, or None if that is damaged."""
    games = []
    try:
        for order, named in enumerate(msgspec.convert(fields, _Names).games):
            reading = Reading(Position.from_dict(named.position))
            mark, stored = mark_of_position(reading.position), StoredReading.of(reading)
            position = FiledPosition(id=mark, time=order, marks=(mark,), stored=stored, hinted=True)
            games.append(_game([position], tidied(named.name)))
    except _FAULTS:
        return None
    return games


def browser_games(entries: Any, undo: Any) -> tuple[list[FiledGame], list[Any]]:
    """The games, grouped as the page showed them, and the entries that cannot be read."""
    steps, unread = list[_UndoStep](), []
    with suppress(*_FAULTS):
        steps = msgspec.convert(undo, list[_UndoStep])
    positions, names = dict[str, FiledPosition](), dict[str, str]()
    for fields in entries if type(entries) is list else [entries]:
        try:
            entry = msgspec.convert(fields, _OldEntry)
            earlier = [step.was for step in steps if step.id == entry.id]
            positions[entry.id] = _position(entry, fields, earlier)
        except _FAULTS:
            unread.append(fields)
            continue
        with suppress(FeudbotError):
            names[entry.id] = tidied(entry.game_name or "")
    shots = [Shot(id, position.reading) for id, position in positions.items() if position.marks]
    # The words on the boards are enough to sort by, and a phone may lack a language's list.
    groups = [[s.name for s in game] for game in finish(games_with_twins(shots, lambda _: ()))]
    groups += [[id] for id, position in positions.items() if not position.marks]
    games = []
    for ids in groups:
        name = next((names[id] for id in reversed(ids) if id in names), None)
        games.append(_game([positions[id] for id in ids], name))
    return games, unread


def _game(positions: list[FiledPosition], name: str | None) -> FiledGame:
    """A browser's ids begin with the time, so it is their ends that differ."""
    first, ending = positions[0], positions[-1].reading.ending
    id, by_hand = first.id[-6:].lower(), not first.marks
    return FiledGame(id=id, positions=tuple(positions), name=name, by_hand=by_hand, ending=ending)


def _position(entry: _OldEntry, fields: dict[str, Any], earlier: list[Any]) -> FiledPosition:
    """Each version that Undo could bring back becomes a correction."""
    now, versions = _stored(fields), []
    with suppress(*_FAULTS):
        versions = [_stored(was) for was in earlier]
    if entry.corrected and not versions:
        versions = [now]
    corrections = [Correction(reading=later) for later in [*versions, now][1:]]
    if entry.one_score:
        corrections.append(Correction(scores=entry.one_score))
    as_read = versions[0] if versions else now
    is_by_hand = entry.file is None and entry.origin is None
    position = FiledPosition(
        id=entry.id,
        time=entry.time / 1000,
        file=entry.file,
        marks=() if is_by_hand else (mark_of_position(as_read.restore().position),),
        stored=now,
        hinted=True,  # that release did not note its advice, so no turn counts as unaided
    )
    if not corrections:
        return position
    return structs.replace(position, as_read=as_read, corrections=tuple(corrections))


def _stored(fields: dict[str, Any]) -> StoredReading:
    given = {name: value for name, value in fields.items() if value is not None}
    asked = Recheck.from_dict(given)
    renamed = tuple(
        structs.replace(doubt, code="bonus_unknown") if doubt.code == "bonus_hidden" else doubt
        for doubt in asked.doubts
    )
    # In any other voice than English, the first release's English doubts are given codes.
    with speaking(Voice("da")):
        reading = structs.replace(asked, doubts=renamed).reading()
    passes = reading.position.passes or None
    return StoredReading.of(replace(reading, most_passes=passes))
