"""A position that is seen again. What the player has corrected stays, and the rest is new."""

from dataclasses import replace

from msgspec import structs

from feudbot.games.corrections import Correction, replayed
from feudbot.games.filed import FiledPosition
from feudbot.games.portraits import sharper
from feudbot.games.stored_readings import StoredReading
from feudbot.rules.reading import Reading


def seen_again(
    kept: FiledPosition, new: FiledPosition, is_language_told: bool = False
) -> FiledPosition:
    """Return the filed position with what another reading of it adds."""
    is_known = new.keys <= kept.keys
    marks = tuple(dict.fromkeys((*kept.marks, *new.marks)))
    kept = structs.replace(kept, marks=marks, portrait=sharper(kept.portrait, new.portrait))
    read, now = new.reading, kept.reading
    if read.position.language != now.position.language:
        return _in_other_language(kept, read) if is_language_told else kept
    if is_language_told and now.language_guessed:
        return kept.corrected(Correction(language=read.position.language))
    if not (is_known or kept.corrections) and _unclearness(read) <= _unclearness(now):
        return structs.replace(kept, stored=new.stored, file=new.file or kept.file)
    before = (kept.as_read or kept.stored).restore()
    if (refreshed := _refreshed(before, read)) == before:
        return kept
    fresh = structs.replace(kept, stored=StoredReading.of(refreshed), as_read=None)
    return fresh.with_corrections(kept.corrections)


def _in_other_language(kept: FiledPosition, read: Reading) -> FiledPosition:
    """The points decide some letters, so the new reading counts unless that would lose a change."""
    language, now = read.position.language, kept.reading
    _, trail = replayed((kept.as_read or kept.stored).restore(), kept.corrections)
    is_return = any(step.before.position.language == language for step in trail)
    if is_return or any(each.squares or each.rack is not None for each in kept.corrections):
        return kept.corrected(Correction(language=language))
    position = replace(read.position, scores=now.position.scores, passes=now.position.passes)
    read = replace(read, position=position, tiles_left=now.tiles_left, most_passes=now.most_passes)
    return kept.corrected(Correction(reading=StoredReading.of(read)))


def _refreshed(before: Reading, read: Reading) -> Reading:
    """Tiles may have been placed for a move since, and this picture may show the scores."""
    position = replace(before.position, scores=read.position.scores or before.position.scores)
    my_turn = before.my_turn if read.my_turn is None else read.my_turn
    before = replace(before, position=position, my_turn=my_turn)
    return replace(before, pending=read.pending, unplayed=read.unplayed)


def _unclearness(reading: Reading) -> tuple[int, bool]:
    return len(reading.doubts), reading.position.scores is None
