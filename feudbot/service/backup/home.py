"""The files in feudbot's home that are saved, and how two of a name are joined."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from feudbot import paths, words
from feudbot.games.names import name_of
from feudbot.messages import Message
from feudbot.play import kept, savegame, statistics, storage
from feudbot.play.puzzles import free_grid, progress, top_five
from feudbot.rules import LANGUAGES
from feudbot.service import names, settings
from feudbot.service.backup.checking import (
    DAY,
    LANGUAGE,
    LEVEL,
    Outcome,
    check_grid,
    check_turns,
    require,
)
from feudbot.service.backup.files import HomeFile, JsonFile, check_json, moved_away
from feudbot.service.backup.single import GameFile, ImportedFile
from feudbot.words import dictionaries
from feudbot.words.own import unreadable_files
from feudbot.words.spelling import spelling_of

_MOST_NAMED = 10  # words in a warning


class OwnWordsFile(HomeFile):
    NAMES = rf"words/{LANGUAGE}/(?P<verdict>allowed|banned)\.txt"

    def content(self) -> Any:
        return sorted(getattr(words.own_words(self.fields["language"]), self.fields["verdict"]))

    def checking(self, content: Any) -> Iterable[None]:
        playable = spelling_of(self.fields["language"]).playable
        require(isinstance(content, list) and all(w and playable(w) == w for w in content))
        return ()

    def join(self, content: Any, outcome: Outcome) -> None:
        """Where the two disagree on a word, the verdict here stands."""
        language, verdict = self.fields["language"], self.fields["verdict"]
        outcome.warnings.extend(map(moved_away, unreadable_files(language)))
        own = words.own_words(language)
        add, opposed = (
            (words.ban, own.allowed) if verdict == "banned" else (words.allow, own.banned)
        )
        if new := sorted(set(content) - own.allowed - own.banned):
            outcome.added[verdict] += len(add(language, new))
        if disputed := sorted(opposed.intersection(content)):
            named = disputed[:_MOST_NAMED] + ["…"] * (len(disputed) > _MOST_NAMED)
            outcome.warnings.append(Message(f"restore_not_{verdict}", words=named))


class DismissalFile(HomeFile):
    NAMES = f"words/{LANGUAGE}/hint-dismissed"

    def content(self) -> Any:
        return True

    def checking(self, content: Any) -> Iterable[None]:
        require(content is True)
        return ()

    def join(self, content: Any, outcome: Outcome) -> None:
        if not self.path.exists():
            words.dismiss_hint(self.fields["language"])
            outcome.added["preferences"] += 1


class DictionaryFile(JsonFile):
    NAMES = rf"words/{LANGUAGE}/dictionary\.json"
    FORMAT = dictionaries.FORMAT

    def check(self, content: Any) -> None:
        require(content["dictionary"] in dictionaries.dictionaries_of(self.fields["language"]))

    def joined(self, ours: Any, theirs: Any, outcome: Outcome) -> dict[str, Any] | None:
        outcome.added["preferences"] += not ours
        return None if ours else {"dictionary": theirs["dictionary"]}


class SettingsFile(HomeFile):
    NAMES = r"settings\.json"

    def checking(self, content: Any) -> Iterable[None]:
        require(content["format"] == settings.FORMAT and content["language"] in LANGUAGES)
        return ()

    def join(self, content: Any, outcome: Outcome) -> None:
        had_none = settings.last_language() is None
        settings.remember_earlier(settings.languages_in(content))
        outcome.added["language"] += had_none and settings.last_language() is not None


class StatisticsFile(JsonFile):
    NAMES = r"practice/statistics\.json"
    FORMAT = statistics.FORMAT

    def check(self, content: Any) -> None:
        require(isinstance(content["games"], dict))
        statistics.parse(content)

    def joined(self, ours: Any, theirs: Any, outcome: Outcome) -> dict[str, Any] | None:
        games = ours.get("games", {})
        new = {game: results for game, results in theirs["games"].items() if game not in games}
        outcome.added["results"] += len(new)
        return {"games": games | new} if new else None


class KeptGameFile(HomeFile):
    """The same game further on takes the place of the one here, which keeps its owner."""

    NAMES = rf"practice/games/{kept.ID}\.json"

    def checking(self, content: Any) -> Iterable[None]:
        check_json(content, savegame.FORMAT)
        kept.from_json(content)
        return ()

    def join(self, content: Any, outcome: Outcome) -> None:
        theirs, owner = kept.from_json(content)
        with storage.locked():
            practice, known = kept.placed(theirs)
            if not (known and practice is known.practice):
                kept.save(practice, known.owner if known else owner, content["kept"]["saved"])
                outcome.added["games"] += 1


class TopFiveFile(JsonFile):
    NAMES = rf"puzzles/top-five/{DAY}-{LANGUAGE}\.json"
    FORMAT = progress.FORMAT

    def check(self, content: Any) -> None:
        require(isinstance(content["top"], list) and len(content["top"]) <= top_five.PLACES)
        self._entries(content)

    def joined(self, ours: Any, theirs: Any, outcome: Outcome) -> dict[str, Any] | None:
        before = self._entries(ours)
        top = top_five.best_of(before + self._entries(theirs))
        outcome.added["top_fives"] += top != before
        return top_five.to_json(top) if top != before else None

    def _entries(self, content: Any) -> list[top_five.Entry]:
        deal = free_grid.deal(date.fromisoformat(self.fields["day"]), self.fields["language"])
        return top_five.from_json(deal, content) if content else []


class TurnsFile(JsonFile):
    """A puzzle that was begun in the terminal. The one that has come further is kept."""

    NAMES = rf"puzzles/three-plays/{DAY}-{LANGUAGE}-{LEVEL}\.json"
    FORMAT = progress.FORMAT
    KEY = "turns"

    def check(self, content: Any) -> None:
        check_turns(content[self.KEY])
        check_turns(content.get("computer", []))
        require(type(content.get("hints", 0)) is int)

    def joined(self, ours: Any, theirs: Any, outcome: Outcome) -> dict[str, Any] | None:
        is_further = len(theirs[self.KEY]) > len(ours.get(self.KEY, []))
        outcome.added["terminal_puzzles"] += is_further
        wanted = {key: theirs[key] for key in (self.KEY, "computer", "hints") if key in theirs}
        return wanted if is_further else None


class GridFile(TurnsFile):
    NAMES = rf"puzzles/free-grid/{DAY}-{LANGUAGE}\.json"
    KEY = "grid"

    def check(self, content: Any) -> None:
        check_grid(content[self.KEY])


class GameNamesFile(JsonFile):
    """A game that has a name here keeps it."""

    NAMES = r"games/names\.json"
    FORMAT = names.FORMAT

    def check(self, content: Any) -> None:
        require(isinstance(content["games"], list) and len(content["games"]) <= names.MOST_NAMES)
        names.from_json(content)

    def joined(self, ours: Any, theirs: Any, outcome: Outcome) -> dict[str, Any] | None:
        here = names.from_json(ours) if ours else []
        new = [game for game in names.from_json(theirs) if not name_of(here, game.position)]
        room = names.MOST_NAMES - len(here)
        if len(new) > room:
            outcome.warnings.append(Message("game_names_full", most=names.MOST_NAMES))
        outcome.added["game_names"] += len(new[:room])
        return names.to_json(new[:room] + here) if new[:room] else None


_KINDS: tuple[type[HomeFile], ...] = (
    *(OwnWordsFile, ImportedFile, DismissalFile, DictionaryFile, SettingsFile),
    *(GameFile, KeptGameFile, StatisticsFile, TopFiveFile, TurnsFile, GridFile, GameNamesFile),
)


def named(name: str) -> HomeFile | None:
    """None for all that is not the player's data, such as the token, locks and drafts."""
    return next((kind(found) for kind in _KINDS if (found := re.fullmatch(kind.NAMES, name))), None)


def files() -> Iterator[HomeFile]:
    home = paths.home()
    found = (path for pattern in ("*", "*/*", "*/*/*") for path in sorted(home.glob(pattern)))
    return filter(None, (named(path.relative_to(home).as_posix()) for path in found))
