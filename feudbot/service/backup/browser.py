"""The entries that the pages keep in the browser, and how two of a name are joined.

What is on show, the steps of Undo, tiles laid but not played, and the score last checked, are
drafts and are not saved.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from feudbot.messages import Message
from feudbot.play.puzzles.three_plays import PLAYS
from feudbot.render.json.advice import Json
from feudbot.service.advice import MOST_SECONDS
from feudbot.service.backup.checking import (
    DAMAGE,
    DAY,
    LANGUAGE,
    LEVEL,
    Outcome,
    check_grid,
    check_turns,
    parsed,
    require,
)
from feudbot.service.games import MOST_POSITIONS, NamedReading
from feudbot.steps import Steps

ENTRY_FORMAT = 1  # that of shared/storage.js
_POSITIONS = "advice.positions"
_HINTS = "puzzle.hints."


class EntryKind(NamedTuple):
    check: Callable[[Any], None]
    join: Callable[[Any, Any, Outcome], Any]  # the one here or None, and the file's


def kind_of(name: str) -> EntryKind | None:
    return next((kind for names, kind in _KINDS.items() if re.fullmatch(names, name)), None)


def saved(kept: Json) -> Steps[tuple[Json, list[str]]]:
    """The values to save, and the names of those that could not be read in full."""
    entries, unread = {}, []
    for name, text in kept.items():
        if kind := kind_of(name):
            try:
                value = _value_in(text)
                if name == _POSITIONS:  # one that is damaged must not cost the others
                    entries[name] = [entry for entry in value if _is_position(entry)]
                kind.check(value)
                entries[name] = value
            except DAMAGE:
                unread.append(name)
            yield None
    return entries, unread


def joined(kept: Json, restored: Json, outcome: Outcome) -> Json:
    """The values that change. An entry here that cannot be read is left as it is."""
    store, unread = {}, []
    for name, theirs in restored.items():
        if (kind := kind_of(name)) and not _is_too_late(name, kept):
            try:
                ours = _value_in(kept[name]) if name in kept else None
                if (value := kind.join(ours, theirs, outcome)) != ours:
                    store[name] = value
            except DAMAGE:
                unread.append(name)
    if unread:
        outcome.warnings.append(Message("restore_entries_unreadable", names=unread))
    return store


def _is_too_late(name: str, kept: Json) -> bool:
    """Hints that were taken elsewhere did not help a game that is over here."""
    with suppress(*DAMAGE):
        if name.startswith(_HINTS):
            return len(_value_in(kept[name.replace(_HINTS, "puzzle.three-plays.")])) == PLAYS
    return False


def _value_in(text: str) -> Any:
    entry = parsed(text)
    require(entry["format"] == ENTRY_FORMAT)
    return entry["value"]


def _is_position(entry: Any) -> bool:
    with suppress(*DAMAGE):
        NamedReading.from_dict(entry | {"file": entry["id"]}).reading()
        is_drawn = all(isinstance(row, str) for row in entry["position"]["board"])
        is_drawn &= isinstance(entry["position"]["rack"], str) and isinstance(entry["doubts"], list)
        return is_drawn and type(entry["time"]) in (int, float)
    return False


def _check_positions(entries: Any) -> None:
    require(isinstance(entries, list) and len(entries) <= MOST_POSITIONS)
    require(all(map(_is_position, entries)))


def _join_positions(ours: Any, theirs: list[Json], outcome: Outcome) -> list[Json]:
    """By id. None of those here is changed, or pushed out to make room."""
    ours = ours or []
    known, room = {entry["id"] for entry in ours}, max(0, MOST_POSITIONS - len(ours))
    new = _newest_first([*{e["id"]: e for e in theirs if e["id"] not in known}.values()])
    together = _newest_first(ours + new[:room]) if new[:room] else ours
    outcome.added["positions"] += len(new[:room])
    if left := len(new[room:]):
        outcome.warnings.append(Message("restore_no_room", count=left, most=MOST_POSITIONS))
    return together


def _newest_first(entries: list[Json]) -> list[Json]:
    return sorted(entries, key=lambda entry: -entry["time"])


def _check_options(options: Any) -> None:
    seconds = options.get("seconds")
    require(seconds is None or (type(seconds) in (int, float) and 0 < seconds <= MOST_SECONDS))
    switches = "common", "sure", "hints"
    require(all(isinstance(options.get(name, False), bool) for name in switches))


def _join_options(ours: Any, theirs: Json, outcome: Outcome) -> Json:
    options: Json = theirs | (ours or {})
    outcome.added["settings"] += len(options) - len(ours or {})
    return options


def _check_choice(choice: Any) -> None:
    require(isinstance(choice, str))


def _join_choice(ours: Any, theirs: str, outcome: Outcome) -> Any:
    outcome.added["settings"] += ours is None
    return theirs if ours is None else ours


def _join_progress(ours: Any, theirs: list[Any], outcome: Outcome) -> Any:
    is_further = len(theirs) > len(ours or [])
    outcome.added["puzzles"] += is_further
    return theirs if is_further else ours


def _check_count(count: Any) -> None:
    require(type(count) is int and count >= 0)


def _join_hints(ours: Any, theirs: int, outcome: Outcome) -> Any:
    return max(ours or 0, theirs)


def _check_best(best: Any) -> None:
    _check_count(best["score"])
    check_grid(best["grid"])


def _join_best(ours: Any, theirs: Json, outcome: Outcome) -> Any:
    is_better = ours is None or theirs["score"] > ours["score"]
    outcome.added["best_grids"] += is_better
    return theirs if is_better else ours


def _keep_ours(ours: Any, theirs: Any, outcome: Outcome) -> Any:
    return ours or theirs


_KINDS = {
    re.escape(_POSITIONS): EntryKind(_check_positions, _join_positions),
    r"advice\.options": EntryKind(_check_options, _join_options),
    "page-language|puzzle|puzzle-level|screen-name": EntryKind(_check_choice, _join_choice),
    "puzzle-colours": EntryKind(_check_choice, _join_choice),
    r"game-language\.(advice|play|puzzles)": EntryKind(_check_choice, _keep_ours),
    rf"puzzle\.three-plays\.{DAY}\.{LANGUAGE}\.{LEVEL}": EntryKind(check_turns, _join_progress),
    rf"puzzle\.par\.{DAY}\.{LANGUAGE}\.{LEVEL}": EntryKind(check_turns, _keep_ours),
    rf"puzzle\.free-grid\.{DAY}\.{LANGUAGE}": EntryKind(check_grid, _join_progress),
    rf"puzzle\.hints\.{DAY}\.{LANGUAGE}\.{LEVEL}": EntryKind(_check_count, _join_hints),
    rf"puzzle\.best\.{DAY}\.{LANGUAGE}": EntryKind(_check_best, _join_best),
}
