"""`feudbot games`: the player's Wordfeud games, as they have been filed."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from feudbot.batch.files import read_file
from feudbot.cli import inputs, options, output, progress
from feudbot.cli.analyze import check_page, positions_named, show_analysis
from feudbot.cli.deleting import takes_cards
from feudbot.cli.group import REFUSED
from feudbot.errors import FeudbotError
from feudbot.messages import Message, say
from feudbot.render.text import one_line, printable
from feudbot.rules import TileSet
from feudbot.rules.reading import score_pair
from feudbot.steps import finish
from feudbot.store import TERMINAL, StoreError
from feudbot.strategy.opponent.model import LEVELS, Level

if TYPE_CHECKING:
    from feudbot.service.history.games import GameRow, WholeGame

_game = click.argument("game", metavar="ID")


@click.group()
def games() -> None:
    pass


@games.command()
@click.argument("files", nargs=-1, required=True, metavar=Message("metavar_files"))
@click.option("--recursive", is_flag=True)
@options.language
@options.as_json
def add(files: tuple[str, ...], recursive: bool, language: str | None, as_json: bool) -> None:
    from feudbot.review.reading import Overrides
    from feudbot.service.history import filing
    from feudbot.service.history.games import row_of
    from feudbot.service.history.shelf import Shelf

    paths, bar = positions_named(files, recursive), progress.Bar(Message("busy_reading"))
    ids, errors = [], []
    for done, path in enumerate(paths):
        bar.show(done, len(paths))
        try:
            found = inputs.read_input(read_file(path), path, Overrides(language))
            new = filing.new_position(found.reading, found.data, path.name)
            ids.append(filing.add(TERMINAL, new, is_language_told=language is not None).id)
        except StoreError:
            raise
        except FeudbotError as error:
            errors.append({"file": str(path), "error": error.message, "code": error.code})
            output.warn(Message("about_file", file=one_line(path.name), what=error.message))
    shelf = Shelf(TERMINAL)
    homes = dict.fromkeys(filter(None, map(shelf.holding, ids)))
    rows = [row_of(id, shelf.headings[id]) for id in homes]
    if as_json:
        output.say_json({"games": rows, "errors": errors})
    elif rows:
        _show_games(rows)
    if errors:
        click.get_current_context().exit(REFUSED)


@games.command("list")
@options.as_json
def list_games(as_json: bool) -> None:
    from feudbot.service.history import games as service
    from feudbot.service.owners import Whose

    found = service.listed(Whose())
    if as_json:
        output.say_json(found)
    elif found.games:
        _show_games(found.games)
    elif not found.problems:
        output.say(Message("filed_none"))
    for problem in found.problems.values():
        output.warn(problem)


@games.command()
@_game
@options.as_json
def show(game: str, as_json: bool) -> None:
    from feudbot.service.history import games as service

    _show_game(service.one(service.WhichFiledGame(game=game)), as_json)


@games.command()
@_game
@click.option("--html", type=options.place, metavar=Message("metavar_page"))
@options.word_choice
@options.thinking
@options.as_json
def review(game: str, html: Path | None, as_json: bool, **given: Any) -> None:
    if html:
        check_page(html)
    from feudbot.review.analysis import BRIEF
    from feudbot.review.consult import WordChoice, check_choices
    from feudbot.service.history.coaching import review_as_shown
    from feudbot.service.history.reviews import game_review_steps
    from feudbot.service.history.shelf import Shelf

    words = WordChoice(given.pop("word_file"), given.pop("without"))
    check_choices(words, thinking := replace(BRIEF, **given))
    shelf, bar = Shelf(TERMINAL), progress.Bar(Message("busy_thinking"))
    filed = shelf.game(shelf.named(game))
    found = finish(game_review_steps(TERMINAL, filed, words, thinking, bar.show))
    shown = review_as_shown(TERMINAL, filed, found)
    show_analysis(shown, html, as_json, filed.id)
    if shown is not found and not as_json:
        output.say(Message("coach_review_hidden"))


@games.command()
@_game
@options.cards
@options.as_json
def delete(game: str, cards: bool | None, as_json: bool) -> None:
    from feudbot.service.coach.cards import OfOneGame, count
    from feudbot.service.history import games as service

    cards = takes_cards(cards, lambda: count(OfOneGame(game=game)).count, may_ask=not as_json)
    id = service.delete(service.GameToDelete(game=game, cards=cards)).id
    if as_json:
        output.say_json({"deleted": id})
    else:
        output.say(Message("filed_deleted", id=id))


@games.command("set")
@_game
@click.option("--name", metavar=Message("metavar_name"))
@click.option("--dictionary", metavar=Message("metavar_name"))
@click.option("--resigned", type=click.Choice(("me", "opponent", "nobody")))
@click.option("--opponent", type=click.Choice([*LEVELS, "auto"], case_sensitive=False))
@options.coach
@options.as_json
def set_about(
    game: str,
    name: str | None,
    dictionary: str | None,
    resigned: Literal["me", "opponent", "nobody"] | None,
    opponent: Level | Literal["auto"] | None,
    coached: bool | None,
    as_json: bool,
) -> None:
    from feudbot.service.history import games as service

    asked = service.AboutGame(
        opponent=opponent,
        game=game,
        name=name,
        dictionary=dictionary,
        resigned=resigned,
        coached=coached,
    )
    _show_game(service.set_about(asked), as_json)


@games.command()
@_game
@click.argument("other", metavar=Message("metavar_other_game"))
@options.as_json
def join(game: str, other: str, as_json: bool) -> None:
    from feudbot.service.history import games as service

    _show_game(service.join(service.TwoGames(game=game, other=other)), as_json)


@games.command()
@_game
@click.argument("number", type=int, metavar=Message("metavar_number"))
@click.argument("to", required=False, metavar=Message("metavar_to_game"))
@options.as_json
def move(game: str, number: int, to: str | None, as_json: bool) -> None:
    from feudbot.service.history import games as service

    positions = service.one(service.WhichFiledGame(game=game)).positions
    if not 0 < number <= len(positions):
        raise FeudbotError(Message("no_such_position", number=number, count=len(positions)))
    _show_game(service.move(service.MovedPosition(id=positions[number - 1].id, game=to)), as_json)


@games.command()
@_game
@click.argument("turn", type=int, metavar=Message("metavar_turn"))
@click.argument("tiles", metavar=Message("metavar_tiles"))
@options.as_json
def rack(game: str, turn: int, tiles: str, as_json: bool) -> None:
    from feudbot.service.history import games as service

    _show_game(service.type_rack(service.TypedRack(game=game, turn=turn, rack=tiles)), as_json)


def _show_games(rows: Sequence["GameRow"]) -> None:
    def cells(game: "GameRow") -> tuple[str, ...]:
        state = Message(f"filed_{game.result}") if game.result else Message("games_over")
        # A name that an earlier release kept has no date.
        day = time.strftime("%Y-%m-%d", time.localtime(game.changed)) if game.changed > 1e6 else "-"
        about = game.name or game.longest_word or "-", TileSet.of(game.language).name
        state_and_more = state if game.over else "", str(game.positions), day
        return game.id, *about, _scores(game.scores), *state_and_more

    titles = "filed_id", "games_name", "filed_language", "games_score", "games_state"
    _show_table((*titles, "filed_positions", "games_day"), map(cells, rows))


def _show_game(found: "WholeGame", as_json: bool) -> None:
    if as_json:
        output.say_json(found)
        return
    _show_games([found.game])
    if found.coached:
        output.say(Message("filed_coached"))
    output.say()
    rows = (
        (str(number), each.file or "-", each.rack, _scores(each.scores), str(each.tiles))
        for number, each in enumerate(found.positions, 1)
    )
    _show_table(("filed_number", "filed_file", "filed_rack", "games_score", "filed_tiles"), rows)


def _scores(scores: tuple[int, int] | None) -> str:
    return score_pair(scores) if scores else "-"


def _show_table(titles: Iterable[str], rows: Iterable[tuple[str, ...]]) -> None:
    from rich.table import Table
    from rich.text import Text

    table = Table(*map(say, titles), box=None, header_style="dim", pad_edge=False)
    for row in rows:
        table.add_row(*(Text(one_line(printable(cell))) for cell in row))
    output.show(table)
