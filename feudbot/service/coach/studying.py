"""Keeping up with my games: each new turn is judged once, for the progress and for its cards."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from feudbot.coach.cards import Card, position_key
from feudbot.coach.mistake_cards import mistake_card
from feudbot.coach.studied import StudiedGame, StudiedTurn, move_hash, source_of
from feudbot.coach.word_cards import missed_words, word_card
from feudbot.games.filed import FiledGame
from feudbot.play.savegame import SavedGame
from feudbot.review.game_report import ReviewedTurn
from feudbot.service import storage
from feudbot.service.coach.cards import add_new, headings_in
from feudbot.service.coach.played import (
    MyTurn,
    PlayedGame,
    filed_steps,
    is_like_wordfeud,
    practised,
)
from feudbot.service.history.shelf import decoded_headings
from feudbot.store import Documents, UnreadableError
from feudbot.words import own_words


class StoredGame(NamedTuple):
    source: str
    kind: type[FiledGame | SavedGame]
    id: str
    language: str
    name: str | None
    changed: float
    stamp: int


class Studies:
    """These are an owner's games, the latest first, and what the coach has kept of them."""

    def __init__(self, owner: str) -> None:
        with storage.reading() as store:
            own = store.of(owner)
            studied, problems = own.listed(StudiedGame)
            self.studied = {game.id: game for game in studied}
            # A damaged study is made again, but one from a later feudbot must be left alone.
            games = [g for g in _games_in(own, self.studied) if not _is_later(own, g, problems)]
        self.games = sorted(games, key=lambda game: -game.changed)
        for game in games:  # a new name shows before the game is studied again
            if game.source in self.studied:
                self.studied[game.source] = replace(self.studied[game.source], name=game.name)
        banned = cache(lambda language: own_words(language).banned)
        self.waiting = [
            game
            for game in self.games
            if not (known := self.studied.get(game.source))
            or known.stamp != game.stamp
            or any(banned(game.language).intersection(turn.words) for turn in known.turns)
        ]

    def counted(self) -> list[StudiedGame]:
        """A game that is gone still counts, unless it lives on in one that it has joined."""
        sources = {game.source for game in self.games}
        here = [game for game in self.studied.values() if game.id in sources]
        positions = {turn.position for game in here for turn in game.turns}
        gone = (game for game in self.studied.values() if game.id not in sources)
        return here + [g for g in gone if positions.isdisjoint(t.position for t in g.turns)]


def _games_in(own: Documents, studied: dict[str, StudiedGame]) -> Iterator[StoredGame]:
    stamps = own.stamps(FiledGame)
    for id, heading in decoded_headings(own.headings(FiledGame), own, {}).items():
        yield StoredGame(
            source_of(id),
            FiledGame,
            id,
            heading.language,
            heading.name,
            heading.changed,
            stamps[id],
        )
    for id, stamp in own.stamps(SavedGame).items():
        source = source_of(id, is_practice=True)
        if (known := studied.get(source)) and known.stamp == stamp:  # so it need not be read
            changed = max((turn.time for turn in known.turns), default=0)
            yield StoredGame(source, SavedGame, id, known.language, known.name, changed, stamp)
            continue
        with suppress(UnreadableError):
            if (saved := own.get(SavedGame, id, check=False)) and is_like_wordfeud(saved):
                language, saved_at = saved.settings.language, saved.standing.saved
                yield StoredGame(
                    source, SavedGame, id, language, saved.name or None, saved_at, stamp
                )


def _is_later(own: Documents, game: StoredGame, problems: dict[str, str]) -> bool:
    try:
        if game.source in problems:
            own.get(StudiedGame, game.source)
    except UnreadableError as error:
        return error.is_later
    return False


def study_steps(owner: str, game: StoredGame) -> Generator[None, None, bool]:
    """Judge the game's next new turn and keep the result. Return whether there was one."""
    known = StudiedGame(id=game.source, language=game.language)
    with suppress(UnreadableError), storage.reading() as store:
        known = store.of(owner).get(StudiedGame, game.source) or known
    banned = own_words(game.language).banned
    if (played := (yield from _played_steps(owner, game))) is None:
        settled = tuple(turn.despite(banned) for turn in known.turns)
        _keep(owner, game, replace(known, stamp=game.stamp, turns=settled), [], None)
        return False
    before = {turn.position: turn for turn in known.turns}
    turns, cards, has_judged, is_whole = [], list[Card](), False, True
    for mine in played.turns:
        old = before.get(position_key(mine.turn.position))
        time = old.time if old else mine.time  # a practice game knows only when it was last saved
        if old and _stands(old, mine) and banned.isdisjoint(old.words):
            turns.append(old)
        elif mine.judge is None:
            turns.append(StudiedTurn.of(mine.turn, time, False))
        elif has_judged:
            turns += filter(None, [old])
            is_whole = False
        else:
            judged, has_judged = (yield from mine.judge()), True
            turns.append(StudiedTurn.of(judged, time, mine.is_unaided).despite(banned))
            cards += _cards_of(judged, played, time, game.source)
    now = replace(known, language=game.language, name=played.name, result=played.result)
    now = replace(now, stamp=game.stamp if is_whole else None, turns=tuple(turns))
    _keep(owner, game, now, cards, played)
    return has_judged


def _played_steps(owner: str, game: StoredGame) -> Generator[None, None, PlayedGame | None]:
    """None for a game that is damaged, which is named where it is opened, or that is gone."""
    found = None
    with suppress(UnreadableError), storage.reading() as store:
        found = store.of(owner).get(game.kind, game.id)
    if isinstance(found, FiledGame):
        return (yield from filed_steps(owner, found))
    return practised(found) if isinstance(found, SavedGame) else None


def _stands(old: StudiedTurn, mine: MyTurn) -> bool:
    """Seeing the answer after the turn was studied does not make it an aided one."""
    return old.move == move_hash(mine.turn) and (old.is_unaided or not mine.is_unaided)


def _cards_of(turn: ReviewedTurn, game: PlayedGame, time: int, source: str) -> Iterator[Card]:
    if card := mistake_card(turn, game.lexicon, time, source, game.dictionary):
        yield card
    for word in missed_words(turn, game.lexicon):
        yield word_card(word, game.lexicon.language, time, source, game.dictionary)


def _keep(
    owner: str, game: StoredGame, studied: StudiedGame, cards: list[Card], played: PlayedGame | None
) -> None:
    with storage.writing() as store:
        if not (own := store.of(owner)).has(game.kind, game.id):  # it was deleted meanwhile
            return
        own.get_to_replace(StudiedGame, studied.id)
        own.put(studied)
        if played:
            _tidy_cards(own, game.source, played, cards)
        add_new(own, cards)


def _tidy_cards(own: Documents, source: str, played: PlayedGame, new: list[Card]) -> None:
    """Drop the cards that are outdated, and take over those of a game that has joined this one."""
    positions = {position_key(mine.turn.position) for mine in played.turns}
    answers = {card.id: card.words for card in new}
    for card in headings_in(own):
        is_left_over = card.mistake and card.source == source and card.id not in positions
        if (is_left_over and played.is_corrected) or answers.get(card.id, card.words) != card.words:
            own.delete(Card, card.id)
        elif card.id in positions and card.source != source:
            with suppress(UnreadableError):
                if moved := own.get(Card, card.id):
                    own.put(replace(moved, source=source))
