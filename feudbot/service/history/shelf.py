"""One owner's games. Changes are worked out first, and saved only if no game changed meanwhile."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from feudbot.errors import FeudbotError
from feudbot.games.filed import FiledGame, Heading
from feudbot.games.outline import shortlist
from feudbot.messages import Message
from feudbot.review.verdicts import Verdicts
from feudbot.rules.reading import Reading
from feudbot.service import storage
from feudbot.store import Documents, UnreadableError
from feudbot.words import Lexicon
from feudbot.words.dictionaries import STANDARD, dictionary_in_use

Result = TypeVar("Result")

PATIENCE = 2.0  # seconds for which advice waits for a store that is locked
_SHORTEST_ID = 6  # characters, for people to type
_HEADING = msgspec.json.Decoder(Heading)


class Shelf:
    """It reads the headings at once, and a game when it is asked for."""

    def __init__(self, owner: str) -> None:
        self.owner = owner
        self.problems: dict[str, str] = {}  # what is wrong with each game that has no heading
        self._changes: dict[str, FiledGame | None] = {}  # None for a game to delete
        self._heirs: dict[str, str] = {}  # by a deleted game's id, the game that gets its verdicts
        self._lexicons: dict[tuple[str, str], Lexicon] = {}
        with storage.reading(patience=PATIENCE) as store:
            self._revision = store.of(owner).revision(FiledGame)
            self._stored = store.of(owner).headings(FiledGame)
            found = decoded_headings(self._stored, store.of(owner), self.problems)
        self.headings = dict(sorted(found.items(), key=lambda item: -item[1].changed))

    def all_holding(self, *keys: str) -> Iterator[str]:
        """The ids of the games with a position that has this id or mark. The first key leads."""
        for wanted in (f" {key} " for key in keys):
            yield from (id for id, heading in self.headings.items() if wanted in heading.keys)

    def holding(self, key: str) -> str | None:
        return next(self.all_holding(key), None)

    def named(self, text: str) -> str:
        """The id of the game that has this id, or is listed by this name."""
        wanted = " ".join(text.split()).casefold()
        if wanted in self._stored:
            return wanted
        titles = {id: game.name or game.longest_word for id, game in self.headings.items()}
        ids = [id for id, title in titles.items() if title.casefold() == wanted]
        if len(ids) == 1 and wanted:
            return ids[0]
        code = "games_alike" if ids and wanted else "no_filed_game"
        raise FeudbotError(Message(code, name=text, ids=ids))

    def game(self, id: str, *, check: bool = True) -> FiledGame:
        if id in self._changes:
            game = self._changes[id]
        else:
            with storage.reading(patience=PATIENCE) as store:
                game = store.of(self.owner).get(FiledGame, id, check=check)
        if game is None:
            raise FeudbotError(Message("filed_game_deleted"))
        return game

    def glanced_at(self, id: str) -> FiledGame:
        """The game with only its last position checked, which is several times as quick."""
        game = self.game(id, check=False)
        try:
            replace(game, positions=game.positions[-1:]).check()
        except FeudbotError:
            raise UnreadableError(FiledGame, id) from None
        return game

    def readable(self, id: str) -> FiledGame | None:
        """None for a damaged game, which is named where it is opened and must cost no other."""
        with suppress(UnreadableError):
            return self.game(id)
        return None

    def game_with(self, position: str) -> FiledGame:
        if (id := self.holding(position)) is None:
            raise FeudbotError(Message("filed_game_deleted"))
        return self.game(id)

    def words(self, language: str, dictionary: str | None = None) -> Lexicon:
        """Each list is opened once, since that takes as long as a search for the moves."""
        key = language, dictionary or usual_dictionary(language)
        if key not in self._lexicons:
            self._lexicons[key] = filing_words(*key)
        return self._lexicons[key]

    def free_id(self, position: str) -> str:
        """A game's id is the start of its first position's, so two devices give it the same."""
        position = position.lower()
        starts = (position[:length] for length in range(_SHORTEST_ID, len(position) + 1))
        numbered = (f"{position[:_SHORTEST_ID]}{n}" for n in range(len(self._stored) + 2))
        taken = self._stored.keys() | self._changes.keys()
        return next(id for ids in (starts, numbered) for id in ids if id not in taken)

    def is_stored(self, id: str) -> bool:
        return id in self._stored

    def put(self, game: FiledGame) -> None:
        self._changes[game.id] = game

    def delete(self, id: str, *, heir: str | None = None) -> None:
        self._changes[id] = None
        if heir:
            self._heirs[id] = heir

    def save(self, *, dispensable: bool = False) -> bool:
        """False if another program has changed a game since the headings were read."""
        if not self._changes:
            return True
        with storage.writing(dispensable=dispensable, patience=PATIENCE) as store:
            own = store.of(self.owner)
            if own.revision(FiledGame) != self._revision:
                return False
            for id, game in self._changes.items():
                if game:
                    own.put(game)
                else:
                    _delete(own, id, self._heirs.get(id))
        return True


def changing(owner: str, work: Callable[[Shelf], Result]) -> Result:
    """Do the work, save its changes and give its result."""
    return changing_from(Shelf(owner), work)


def changing_from(
    shelf: Shelf, work: Callable[[Shelf], Result], *, dispensable: bool = False
) -> Result:
    """As `changing`, but the first try is on a shelf that has been read already."""
    while True:
        result = work(shelf)
        if shelf.save(dispensable=dispensable):
            return result
        shelf = Shelf(shelf.owner)


def shortlisted(headings: dict[str, Heading], reading: Reading) -> list[str]:
    """The ids of the few games that a reading may belong to, in the order given."""
    outlines = {id: heading.outline for id, heading in headings.items() if heading.outline}
    ids = list(outlines)
    return [ids[at] for at in shortlist(list(outlines.values()), reading)]


def usual_dictionary(language: str) -> str:
    with suppress(FeudbotError):  # the advice names a damaged choice
        return dictionary_in_use(language)
    return STANDARD


def filing_words(language: str, dictionary: str | None) -> Lexicon:
    try:
        return Lexicon.load(language, dictionary)
    except FeudbotError:  # the advice names a damaged word file, which must not stop the filing
        return Lexicon.bundled(language)


def decoded_headings(
    stored: dict[str, bytes | None], own: Documents, problems: dict[str, str]
) -> dict[str, Heading]:
    """A heading only repeats its game, so one that cannot be read is made again."""
    headings = {}
    for id, data in stored.items():
        try:
            headings[id] = _HEADING.decode(data or b"")
        except (msgspec.DecodeError, UnicodeDecodeError):
            try:
                if game := own.get(FiledGame, id):
                    headings[id] = game.heading()
            except UnreadableError as error:
                problems[id] = error.message
    return headings


def _delete(own: Documents, id: str, heir: str | None) -> None:
    with suppress(UnreadableError):
        if heir and (verdicts := own.get(Verdicts, id)):
            own.merge(replace(verdicts, id=heir))
    own.delete(FiledGame, id)
    own.delete(Verdicts, id)
