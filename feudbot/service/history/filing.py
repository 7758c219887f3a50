"""Putting a position in its game, and keeping the game in order when a position changes."""

import secrets
import time
from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import dataclass
from dataclasses import replace as changed

from msgspec.structs import replace

from feudbot.errors import FeudbotError
from feudbot.games.checking import checked_against
from feudbot.games.corrections import Correction, correction_of
from feudbot.games.filed import (
    LONGEST_FILE_NAME,
    FiledGame,
    FiledPosition,
    mark_of_file,
    mark_of_position,
)
from feudbot.games.latest import Latest, latest_steps
from feudbot.games.placing import placing_steps
from feudbot.games.record import Shot
from feudbot.games.same_position import seen_again
from feudbot.games.stored_readings import StoredReading
from feudbot.messages import Message
from feudbot.rules import Square
from feudbot.rules.fixes import parse_fixes
from feudbot.rules.reading import Reading
from feudbot.service.history.shelf import (
    Shelf,
    changing,
    filing_words,
    shortlisted,
    usual_dictionary,
)
from feudbot.steps import finish
from feudbot.store import StoreError, UnreadableError
from feudbot.words import Lexicon
from feudbot.words.dictionaries import dictionaries_of


@dataclass(frozen=True)
class Filing:
    """A filing is a position in its game. Both are only in memory unless `is_filed`."""

    game: FiledGame
    id: str  # the position's
    is_filed: bool = True
    problem: str | None = None  # why it could not be filed
    last_turns: Latest | None = None  # before the game's last position, if just worked out

    @property
    def index(self) -> int:
        return self.game.index_of(self.id)

    @property
    def position(self) -> FiledPosition:
        return self.game.positions[self.index]

    @property
    def game_id(self) -> str | None:
        return self.game.id if self.is_filed else None


def new_position(reading: Reading, data: bytes | None = None, file: str = "") -> FiledPosition:
    """`data` is the file that it was read from."""
    marks = () if data is None else (mark_of_file(data), mark_of_position(reading.position))
    # A name from the system may hold bytes that are no text.
    name = file.encode(errors="replace").decode()[-LONGEST_FILE_NAME:]
    return FiledPosition(
        id=marks[0] if marks else secrets.token_hex(8),
        time=time.time(),
        file=name or None,
        marks=marks,
        stored=StoredReading.of(reading),
        portrait=reading.portrait,
    )


def alone(position: FiledPosition) -> Filing:
    return Filing(FiledGame(id="", positions=(position,)), position.id, is_filed=False)


def file_position(
    owner: str,
    new: FiledPosition,
    fixes: tuple[str, ...] = (),
    *,
    is_language_told: bool = False,
    keep: bool = True,
    coached: bool = False,
) -> Filing:
    """File it, or with `keep` false only find its place. A failing store raises nothing here.

    `coached` is the switch of the game that it begins, if it joins none.
    """
    squares = parse_fixes(fixes, new.reading.position.rules.size)
    correction = correction_of(squares, new.reading.position)
    return attempted(
        owner,
        lambda shelf: starting_as(coached, shelf, filed(shelf, new, correction, is_language_told)),
        lambda: new.corrected(correction),
        keep,
    )


def add(owner: str, new: FiledPosition, *, is_language_told: bool = False) -> Filing:
    """File it, or refuse if the store fails."""
    return changing(owner, lambda shelf: filed(shelf, new, Correction(), is_language_told))


def attempted(
    owner: str, work: Callable[[Shelf], Filing], by_itself: Callable[[], FiledPosition], keep: bool
) -> Filing:
    """Advice must not depend on the store. `by_itself` gives the position if that is unreadable."""
    place = None
    try:
        while True:
            place = work(shelf := Shelf(owner))
            if not keep:
                return changed(place, is_filed=shelf.is_stored(place.game.id))
            if shelf.save():
                return place
    except (StoreError, UnreadableError, OSError) as error:
        cause = f"{error.strerror or error}." if isinstance(error, OSError) else error.message
        place = place or alone(by_itself())
        return changed(place, is_filed=False, problem=Message("not_filed", cause=cause))


def filed(
    shelf: Shelf, new: FiledPosition, correction: Correction, is_language_told: bool = False
) -> Filing:
    """Put it on the shelf, unless it is there already. One with no marks was begun by hand."""
    if not new.marks:
        return _left_empty(shelf, new) or begun(shelf, new, by_hand=True)
    homes = (shelf.readable(id) for id in shelf.all_holding(*new.marks))
    if (game := next(filter(None, homes), None)) is None:
        return _placed(shelf, new, correction)
    at = game.index_of(*new.marks)
    again = seen_again(game.positions[at], _checked(shelf, game, at, new), is_language_told)
    return replaced(shelf, game, again.corrected(correction))


def starting_as(coached: bool, shelf: Shelf, place: Filing) -> Filing:
    """Set the switch of a game that is new, or begun by hand. Any other keeps its own."""
    game = place.game
    if game.coached == coached or (shelf.is_stored(game.id) and place.position.marks):
        return place
    shelf.put(game := replace(game, coached=coached))
    return changed(place, game=game)


def replaced(shelf: Shelf, game: FiledGame, position: FiledPosition) -> Filing:
    """Put a changed position in place of its earlier self."""
    before = game.positions[game.index_of(position.id)]
    if game.with_position(position).with_one_portrait() == game:
        return Filing(game, position.id)
    language = position.reading.position.language
    if language != before.reading.position.language:
        rest = _guesses_in(language, game.without(position))
        if any(other.reading.position.language != language for other in rest.positions):
            put(shelf, game.without(position))
            apart = _placed(shelf, position, Correction(), apart_from=game.id)
            return starting_as(game.coached, shelf, apart)
        if not (rest.positions or game.by_hand):
            shelf.delete(game.id)
            return _placed(shelf, position, Correction(), apart_from=game.id, lone=game)
        game = replace(_guesses_in(language, game), dictionary=usual_dictionary(language))
    return _put(shelf, game.with_position(position), position.id)


def put(shelf: Shelf, game: FiledGame) -> FiledGame:
    """Put it on the shelf, with its ending and whose turn it is worked out anew."""
    return _put(shelf, game, game.positions[-1].id).game


def _put(shelf: Shelf, game: FiledGame, position: str) -> Filing:
    language = game.latest.language
    if game.dictionary not in dictionaries_of(language):
        game = replace(game, dictionary=usual_dictionary(language))
    latest = finish(latest_steps(game.shots, shelf.words(language, game.dictionary)))
    game = replace(game, ending=latest.ending, waiting=latest.is_waiting).with_one_portrait()
    shelf.put(game)
    return Filing(game, position, last_turns=latest)


def begun(shelf: Shelf, position: FiledPosition, *, by_hand: bool = False) -> Filing:
    game = FiledGame(id=shelf.free_id(position.id), positions=(position,), by_hand=by_hand)
    return _put(shelf, game, position.id)


def lexicon_of(game: FiledGame) -> Lexicon:
    return filing_words(game.latest.language, game.dictionary)


def _placed(
    shelf: Shelf,
    new: FiledPosition,
    correction: Correction,
    apart_from: str | None = None,
    lone: FiledGame | None = None,
) -> Filing:
    """`lone` is the game that it has had to itself, and keeps unless it belongs to another."""
    shot = Shot(new.file or "", new.corrected(correction).reading)
    games = _candidates(shelf, shot.reading, apart_from)
    placing = finish(placing_steps(shot, [game.shots for game in games], shelf.words))
    if placing.game is None:
        if lone:
            return _put(shelf, lone.with_position(new), new.id)
        return begun(shelf, _wary_of(games, new).corrected(correction))
    game, at = games[placing.game], placing.index
    if placing.reading.position.language != new.reading.position.language:
        new = _in_language(placing.reading.position.language, new)
    game = _guesses_in(new.reading.position.language, game)
    new = _checked(shelf, game, at, new, correction.squares)
    if placing.is_twin and not new.corrections:
        return replaced(shelf, game, seen_again(game.positions[at], new).corrected(correction))
    positions = (*game.positions[:at], new.corrected(correction), *game.positions[at:])
    if len(shot.position.placed) > len(game.latest.placed):
        game = replace(game, resigned=None)  # since it has gone on
    game = replace(game, positions=positions, name=game.name or (lone and lone.name))
    if lone and lone.coached:
        game = replace(game, coached=True)
    for other in (games[each] for each in placing.joins):
        if game.tidied or other.tidied:
            continue
        game = game.joined(_guesses_in(game.latest.language, other))
        shelf.delete(other.id, heir=game.id)
    return _put(shelf, game, new.id)


def _left_empty(shelf: Shelf, new: FiledPosition) -> Filing | None:
    """A board that was begun by hand and never touched is used again, so none pile up."""
    for id, heading in shelf.headings.items():
        is_bare = not (heading.outline or heading.name or heading.longest_word)
        game = shelf.readable(id) if is_bare and not new.corrections else None
        if game and [(p.reading, p.corrections) for p in game.positions] == [(new.reading, ())]:
            return Filing(game, heading.latest)
    return None


def _wary_of(games: list[FiledGame], new: FiledPosition) -> FiledPosition:
    """A game that stands at the same opening may be this one after all, before a swap of mine."""
    position = new.reading.position
    standings = [(game.latest.board, game.latest.scores) for game in games]
    if new.corrections or not position.placed or (position.board, position.scores) not in standings:
        return new
    return replace(new, stored=replace(new.stored, most_passes=position.rules.pass_limit - 1))


def _checked(
    shelf: Shelf, game: FiledGame, index: int, new: FiledPosition, fixed: Container[Square] = ()
) -> FiledPosition:
    """Check a fresh reading against the position that comes before it in the game."""
    if not index or new.corrections:
        return new
    earlier = game.positions[index - 1].reading
    words = shelf.words(game.latest.language, game.dictionary)
    reading = checked_against(earlier, new.reading, words, fixed=fixed)
    return replace(new, stored=StoredReading.of(reading))


def _candidates(shelf: Shelf, reading: Reading, apart_from: str | None) -> list[FiledGame]:
    others = {id: heading for id, heading in shelf.headings.items() if id != apart_from}
    return [game for game in map(shelf.readable, shortlisted(others, reading)) if game]


def _guesses_in(language: str, game: FiledGame) -> FiledGame:
    """An early board may fit several languages, until a later one or the player tells which."""
    return replace(game, positions=tuple(_in_language(language, p) for p in game.positions))


def _in_language(language: str, position: FiledPosition) -> FiledPosition:
    if not position.reading.language_guessed or position.reading.position.language == language:
        return position
    with suppress(FeudbotError):  # it has a letter that the language lacks
        told = position.corrected(Correction(language=language))
        return told if position.corrections else replace(told, as_read=None, corrections=())
    return position
