"""`feudbot play`: a practice game."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from feudbot.cli import inputs, options, output, progress, word_lists
from feudbot.cli.deleting import takes_cards
from feudbot.messages import Message, say
from feudbot.play.settings import CHOICES, LONGEST_TIMER, MOST_HINTS, Settings
from feudbot.rules import square_name
from feudbot.service import settings

if TYPE_CHECKING:
    from feudbot.play.practice import Practice
    from feudbot.play.savegame import SavedGame
    from feudbot.service.practice.saving import GameKey


def _choice(name: str) -> Callable[[options.Command], options.Command]:
    return click.option(
        f"--{name.replace('_', '-')}",
        type=click.Choice(CHOICES[name], case_sensitive=False),
        default=getattr(Settings, name),
        show_default=True,
    )


@click.command()
@click.option("--new", is_flag=True)
@click.option("--show", is_flag=True)
@click.option("--analyze", is_flag=True)
@click.option("--games", is_flag=True)
@click.option("--game", "chosen", metavar=Message("metavar_text"))
@click.option("--delete", is_flag=True)
@options.cards
@click.option("--stats", is_flag=True)
@click.option("--reset-stats", is_flag=True)
@options.as_json
@click.option("--seed", type=int, metavar="N")
@click.option("--from", "source", metavar=Message("metavar_file"))
@options.language
@_choice("opponent")
@click.option("--name", "names", multiple=True, metavar=Message("metavar_text"))
@click.option("--everyday", is_flag=True)
@click.option("--flexible", is_flag=True)
@_choice("spelling")
@click.option("--hints", type=click.IntRange(0, MOST_HINTS), metavar="N")
@_choice("hint_style")
@click.option("--teacher/--no-teacher", default=True)
@_choice("draw")
@click.option(
    "--timer", type=click.IntRange(0, LONGEST_TIMER), default=0, metavar=Message("metavar_seconds")
)
@click.option("--stacking", is_flag=True)
@_choice("board")
@_choice("colours")
@_choice("rack_order")
@click.option("--open-rack", is_flag=True)
@_choice("rules")
def play(
    new: bool,
    show: bool,
    analyze: bool,
    games: bool,
    chosen: str | None,
    delete: bool,
    cards: bool | None,
    stats: bool,
    reset_stats: bool,
    as_json: bool,
    **game: Any,
) -> None:
    actions = {"--analyze": analyze, "--delete": delete, "--games": games, "--stats": stats}
    actions |= {"--reset-stats": reset_stats, "--new": new}
    flags = [flag for flag, is_given in actions.items() if is_given]
    if flags and flags != ["--new"]:
        _refuse_beside(flags[0], *flags[1:], show and "--show", *_given(game))
        _refuse_beside(flags[0], chosen is not None and not (analyze or delete) and "--game")
    if chosen is not None:
        _refuse_beside("--game", new and "--new", *_given(game))
    elif delete:
        raise click.UsageError(say("usage_delete_needs_game"))
    if cards is not None and not delete:
        raise click.UsageError(say("usage_cards_needs_delete"))
    if {"--from", "--board"} <= set(_given(game)):
        raise click.UsageError(say("usage_from_and_board"))
    if stats or reset_stats:
        _statistics(reset_stats, as_json)
    elif games:
        _list(as_json)
    elif delete and chosen is not None:
        _delete(chosen, cards)
    elif analyze:
        _analyze(chosen, as_json)
    elif show or as_json:
        _show(_begin(**game) if new else _saved(game, chosen), as_json)
    else:
        _sit_down(new, game, chosen)


def _refuse_beside(flag: str, *others: str | bool) -> None:
    if other := next(filter(None, others), None):
        raise click.UsageError(say("usage_not_together", one=flag, other=other))


def _key(name: str | None) -> "GameKey":
    from feudbot.service.practice import games, saving

    return saving.CURRENT._replace(game=None if name is None else games.find(name))


def _given(game: dict[str, Any]) -> list[str]:
    """The flags for a new game that were typed."""
    context = click.get_current_context()
    typed = [n for n in game if context.get_parameter_source(n) is ParameterSource.COMMANDLINE]
    return [option.opts[-1] for option in context.command.params if option.name in typed]


def _saved(game: dict[str, Any], name: str | None = None) -> "Practice":
    from feudbot.service.practice import saving

    if given := _given(game):
        raise click.UsageError(say("usage_needs_new", flag=given[0]))
    return saving.loaded(_key(name))


def _begin(seed: int | None, source: str | None, language: str | None, **chosen: Any) -> "Practice":
    from feudbot.play import computer
    from feudbot.play.practice import new_game
    from feudbot.service.practice import saving

    language_used = language or settings.last_language() or Settings.language
    choices, position = Settings.from_dict(chosen | {"language": language_used}), None
    if source is not None:
        reading = inputs.load([source], language=language).reading
        position = reading.position
        doubts = (Message("sitting_doubt", doubt=doubt.message) for doubt in reading.doubts)
        for line in (*reading.notes, *doubts):
            output.warn(line)
    _tell(saving.begin(new_game(choices, seed, position)))
    progress.busy(Message("busy_dealing"))
    practice = saving.change(saving.CURRENT, computer.reply)
    settings.remember_language(practice.settings.language)
    return practice


def _tell(replaced: "SavedGame | None") -> None:
    from feudbot.render.sentences.practice import replaced_line

    if replaced:
        output.warn(replaced_line(replaced))


def _sit_down(new: bool, game: dict[str, Any], name: str | None) -> None:
    from feudbot.cli.play.prompt import Sitting
    from feudbot.service.practice import saving

    if name is not None and (found := _saved(game, name)).ending:
        _show(found, as_json=False)
        return
    if name is not None:
        _tell(saving.bring_back(found.id))
    saved = None if new else saving.load(saving.CURRENT)
    if saved is not None and not saved.ending:
        practice = _saved(game)
    elif saved is not None and not _given(game):  # another like the last
        practice = _begin(**game | saved.settings.to_dict())
    else:
        practice = _begin(**game)
    language, centre = practice.game.rules.tiles.name, square_name(practice.game.rules.centre)
    output.say(Message("sitting_opened", language=language, seed=practice.seed, centre=centre))
    Sitting(practice).run()
    word_lists.offer_official_list(practice.settings.language)


def _show(practice: "Practice", as_json: bool) -> None:
    from feudbot.cli.play.screen import show_game
    from feudbot.render.json.practice import game_json

    if as_json:
        output.say_json(game_json(practice))
    else:
        show_game(practice)


def _list(as_json: bool) -> None:
    from feudbot.cli.play.screen import show_games
    from feudbot.service.practice import games

    found = games.everyones()
    for unread in found.unreadable:
        output.warn(unread.problem)
    if as_json:
        output.say_json({"games": found.games})
    else:
        show_games(found.games)


def _delete(name: str, cards: bool | None) -> None:
    from feudbot.service.coach.cards import OfOneGame, count
    from feudbot.service.practice import games

    id = games.find(name)
    cards = takes_cards(cards, lambda: count(OfOneGame(practice=id)).count)
    games.delete(games.PracticeToDelete(game=id, cards=cards))
    output.say(Message("game_now_deleted", name=name))


def _analyze(name: str | None, as_json: bool) -> None:
    """Between two people, the game is gone through from each side."""
    from feudbot.play.analysis import analysis_of
    from feudbot.render.json.analysis import analysis_json
    from feudbot.render.sentences import practice as wording
    from feudbot.render.terminal.analysis import AnalysisView
    from feudbot.service.practice import saving

    practice = saving.loaded(key := _key(name))
    seats, sides = practice.settings, []
    for player in (0,) if seats.is_computer(1) else (0, 1):
        progress.busy(Message("busy_analysing"))
        sides.append(analysis_of(practice, player, is_replaced=saving.is_replaced(key)))
        if not as_json:
            if not seats.is_computer(1):
                who = wording.called(seats.name(player), seats.role(player))
                output.say(Message("sitting_analysis_for", who=who))
            output.show(AnalysisView(sides[-1]))
    if as_json:
        output.say_json(analysis_json(replace(sides[0], games=tuple(s.games[0] for s in sides))))


def _statistics(reset: bool, as_json: bool) -> None:
    from feudbot.cli.play.screen import show_statistics
    from feudbot.service import practice
    from feudbot.service.owners import Whose

    found = (practice.reset if reset else practice.records)(Whose())
    for problem in found.problems:
        output.warn(problem)
    if as_json:
        output.say_json({"players": found.players})
    elif reset:
        output.say(Message("stats_reset_own" if found.players else "stats_reset"))
    else:
        show_statistics(found.players)
