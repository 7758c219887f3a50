"""The list of filed games, and what the player can do with one: name, join, move and delete."""

from collections import Counter
from dataclasses import replace as changed
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from feudbot.coach.studied import source_of
from feudbot.errors import FeudbotError
from feudbot.games.comparing import TELLING
from feudbot.games.corrections import Correction
from feudbot.games.filed import FiledGame, GameSummary, Heading
from feudbot.games.names import NamedGame, tidied
from feudbot.games.placing import can_be_one_game
from feudbot.games.reconstruction import reconstruction_steps
from feudbot.games.record import Player, RecordedTurn, Scores
from feudbot.messages import Message
from feudbot.rules import RACK_SIZE, Position, spell
from feudbot.rules.parsing import parse_rack
from feudbot.rules.reading import Reading
from feudbot.service import storage
from feudbot.service.coach.cards import DeletedCards, WithCards, delete_of_game, restore
from feudbot.service.history import filing
from feudbot.service.history.merging import merge_games
from feudbot.service.history.positions import Key
from feudbot.service.history.shelf import Shelf, changing
from feudbot.service.owners import Whose
from feudbot.steps import finish
from feudbot.store import UnreadableError, decoded
from feudbot.strategy.opponent.model import Level
from feudbot.words.dictionaries import check_dictionary

_CARDS = "deleted_cards"  # their key in a deleted game


class WhichFiledGame(Whose):
    game: Annotated[str, Meta(max_length=60, description="Its id, or its name.")]


class AboutGame(WhichFiledGame):
    """What is left out stays as it is."""

    name: Annotated[str | None, Meta(description="Empty for none.")] = None
    dictionary: str | None = None
    resigned: Literal["me", "opponent", "nobody"] | None = None
    coached: Annotated[bool | None, Meta(description="True to try each move first.")] = None
    opponent: Annotated[
        Level | Literal["auto"] | None, Meta(description="Their level, in place of a rating.")
    ] = None


class TwoGames(WhichFiledGame):
    other: Annotated[str, Meta(max_length=60, description="It becomes a part of `game`.")]


class MovedPosition(Whose):
    id: Key
    game: Annotated[str | None, Meta(description="Null for a new game.")] = None


class TypedRack(WhichFiledGame):
    turn: Annotated[int, Meta(description="Its number in the review.")]
    rack: str


class GameToDelete(WhichFiledGame):
    cards: WithCards = False


class DeletedGame(Whose):
    deleted: dict[str, Any]


class GameRow(GameSummary, frozen=True):
    id: str


class GameRows(Struct):
    games: list[GameRow]
    problems: dict[str, str]


class PositionRow(Struct):
    id: str
    file: str | None
    rack: str
    scores: Scores | None
    tiles: int


class WholeGame(Struct):
    game: GameRow
    resigned: Player | None
    coached: bool
    opponent: Level | None
    positions: list[PositionRow]


class GameWithPortrait(WholeGame):
    portrait: str | None


class Deletion(Struct):
    id: str
    deleted: dict[str, Any] | None


def listed(asked: Whose) -> GameRows:
    """The games, the one with the newest screenshot first, and by id those that are damaged."""
    shelf = Shelf(asked.who)
    return GameRows([row_of(id, heading) for id, heading in shelf.headings.items()], shelf.problems)


def one(asked: WhichFiledGame) -> WholeGame:
    """A game with its positions, in the order of play."""
    shelf = Shelf(asked.who)
    return _whole(shelf.game(shelf.named(asked.game)))


def one_with_portrait(asked: WhichFiledGame) -> GameWithPortrait:
    """A game with its positions, in the order of play, and the opponent's name and avatar."""
    shelf = Shelf(asked.who)
    game = shelf.game(shelf.named(asked.game))
    return GameWithPortrait(**asdict(_whole(game)), portrait=game.portrait_address)


def set_about(asked: AboutGame) -> WholeGame:
    """Set a game's name, its dictionary, who resigned, the opponent's level or being coached."""

    def work(shelf: Shelf) -> FiledGame:
        game = shelf.game(shelf.named(asked.game))
        if asked.name is not None:
            game = replace(game, name=tidied(asked.name) if asked.name.strip() else None)
        if asked.dictionary is not None:
            check_dictionary(game.latest.language, asked.dictionary)
            game = replace(game, dictionary=asked.dictionary)
        if asked.resigned is not None:
            game = replace(game, resigned=None if asked.resigned == "nobody" else asked.resigned)
        if asked.coached is not None:
            game = replace(game, coached=asked.coached)
        if asked.opponent is not None:
            game = replace(game, opponent=None if asked.opponent == "auto" else asked.opponent)
        shelf.put(game)
        return game

    return _whole(changing(asked.who, work))


def join(asked: TwoGames) -> WholeGame:
    """Make two games one. It keeps the id of `game`."""

    def work(shelf: Shelf) -> FiledGame:
        game, other = (shelf.game(shelf.named(text)) for text in (asked.game, asked.other))
        if game.id == other.id:
            return game
        _check_fit(game, other)
        shelf.delete(other.id, heir=game.id)
        return filing.put(shelf, game.joined(other))

    return _whole(changing(asked.who, work))


def move(asked: MovedPosition) -> WholeGame:
    """Move a position to another game, or to one of its own. The answer is its new game."""

    def work(shelf: Shelf) -> FiledGame:
        source = shelf.game_with(asked.id)
        position = source.positions[source.index_of(asked.id)]
        target = None if asked.game is None else shelf.game(shelf.named(asked.game))
        rest = source.without(position)
        if target.id == source.id if target else not rest.positions:
            return source
        if rest.positions:
            filing.put(shelf, replace(rest, tidied=True))
        else:
            shelf.delete(source.id, heir=target.id if target else None)
        if target is None:
            begun = filing.begun(shelf, position).game
            return filing.put(shelf, replace(begun, tidied=True, coached=source.coached))
        _check_fit(target, replace(source, positions=(position,)))
        return filing.put(shelf, replace(target.with_more([position]), tidied=True))

    return _whole(changing(asked.who, work))


def type_rack(asked: TypedRack) -> WholeGame:
    """Tell my rack on a turn that has no screenshot, so that the turn can be judged."""

    def work(shelf: Shelf) -> FiledGame:
        game = shelf.game(shelf.named(asked.game))
        turns = finish(reconstruction_steps(game.shots, filing.lexicon_of(game))).turns
        turn = turns[asked.turn - 1] if 0 < asked.turn <= len(turns) else None
        if turn is None or turn.player != "me":
            raise FeudbotError(Message("not_my_turn_in_review", turn=asked.turn))
        position = changed(
            turn.position, rack=parse_rack(asked.rack, turn.position.tiles), passes=0
        )
        _check_rack(position, turn)
        for shot, kept in zip(game.shots, game.positions, strict=True):
            if shot.name == turn.file and shot.position.board == position.board:
                return filing.replaced(
                    shelf, game, kept.corrected(Correction(rack=asked.rack))
                ).game
        return filing.put(shelf, game.with_more([filing.new_position(Reading(position))]))

    return _whole(changing(asked.who, work))


def delete(asked: GameToDelete) -> Deletion:
    """Delete a game with its review. `deleted` is for `undelete`, and null for a damaged game."""

    def work(shelf: Shelf) -> Deletion:
        id = shelf.named(asked.game)
        game = shelf.readable(id)
        shelf.delete(id)
        return Deletion(id, msgspec.to_builtins(game))

    deletion = changing(asked.who, work)
    if asked.cards:
        with storage.writing() as store:
            cards = delete_of_game(store.of(asked.who), source_of(deletion.id))
        if deletion.deleted:
            deletion.deleted[_CARDS] = msgspec.to_builtins(cards)
    return deletion


def undelete(asked: DeletedGame) -> GameRows:
    """Bring back a game that `delete` gave, with any cards that went with it."""
    fields = {key: value for key, value in asked.deleted.items() if key != _CARDS}
    game = decoded(FiledGame, str(fields.get("id")), msgspec.json.encode(fields))
    try:
        cards = msgspec.convert(asked.deleted.get(_CARDS, {}), DeletedCards)
    except msgspec.ValidationError:
        raise UnreadableError(FiledGame, game.id) from None
    with storage.writing() as store:
        merge_games(store.of(asked.who), [game])
        restore(store.of(asked.who), cards)
    return listed(asked)


def named_games(owner: str) -> list[NamedGame]:
    """Positions to know each named game by, for commands that file nothing. The newest is last."""
    shelf, named = Shelf(owner), list[NamedGame]()
    for id in (id for id, heading in reversed(shelf.headings.items()) if heading.name):
        if (game := shelf.readable(id)) and game.name:
            early = [s.position for s in game.shots[:-1] if len(s.position.placed) < TELLING]
            named += [NamedGame(id, game.name, position) for position in (*early, game.latest)]
    return named


def row_of(id: str, heading: Heading) -> GameRow:
    return GameRow(
        id=id, **{name: getattr(heading, name) for name in GameSummary.__struct_fields__}
    )


def _whole(game: FiledGame) -> WholeGame:
    rows = []
    for each in game.positions:
        position = each.reading.position
        found = spell(position.rack), position.scores, len(position.placed)
        rows.append(PositionRow(each.id, each.file, *found))
    return WholeGame(
        row_of(game.id, game.heading()), game.resigned, game.coached, game.opponent, rows
    )


def _check_rack(position: Position, turn: RecordedTurn) -> None:
    """A turn that is judged from a wrong rack would be charged for words that I never had."""
    rack = Counter(position.rack)
    if missing := Counter(turn.move.tiles if turn.move else ()) - rack:
        raise FeudbotError(Message("rack_lacks_played", tiles=[*missing.elements()]))
    if surplus := rack - Counter(changed(position, rack=()).unseen):
        raise FeudbotError(Message("rack_has_too_many", tiles=[*surplus]))
    if not rack or (position.in_bag and rack.total() < RACK_SIZE):
        raise FeudbotError(Message("rack_not_whole"))


def _check_fit(game: FiledGame, other: FiledGame) -> None:
    if game.latest.language != other.latest.language:
        languages = [each.latest.tiles.name for each in (game, other)]
        raise FeudbotError(Message("games_differ_in_language", languages=languages))
    if not can_be_one_game(game.latest, other.latest):
        raise FeudbotError(Message("games_differ_in_board"))
