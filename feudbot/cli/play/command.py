"""`feudbot play`: a practice game."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from feudbot.cli import inputs, options, output, progress, word_lists
from feudbot.messages import Message, say
from feudbot.play.settings import CHOICES, LONGEST_TIMER, MOST_HINTS, Settings
from feudbot.rules import square_name
from feudbot.service import settings

if TYPE_CHECKING:
    from feudbot.play.current import Replaced
    from feudbot.play.practice import Practice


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
    stats: bool,
    reset_stats: bool,
    as_json: bool,
    **game: Any,
) -> None:
    asked = {"--analyze": analyze, "--games": games, "--stats": stats, "--reset-stats": reset_stats}
    if reports := [flag for flag, is_asked in asked.items() if is_asked]:
        others = [*reports[1:], *["--new"] * new, *["--show"] * show, *_given(game)]
        others += ["--game"] * (chosen is not None and not analyze)
        if others:
            raise click.UsageError(say("usage_not_together", one=reports[0], other=others[0]))
    if chosen is not None and (others := [*["--new"] * new, *_given(game)]):
        raise click.UsageError(say("usage_not_together", one="--game", other=others[0]))
    if {"--from", "--board"} <= set(_given(game)):
        raise click.UsageError(say("usage_from_and_board"))
    if stats or reset_stats:
        _statistics(reset_stats, as_json)
    elif games:
        _list(as_json)
    elif analyze:
        _analyze(chosen, as_json)
    elif show or as_json:
        _show(_begin(**game) if new else _saved(game, chosen), as_json)
    else:
        _sit_down(new, game, chosen)


def _given(game: dict[str, Any]) -> list[str]:
    """The flags for a new game that were typed."""
    context = click.get_current_context()
    typed = [n for n in game if context.get_parameter_source(n) is ParameterSource.COMMANDLINE]
    return [option.opts[-1] for option in context.command.params if option.name in typed]


def _saved(game: dict[str, Any], name: str | None = None) -> "Practice":
    from feudbot.play import current, kept

    if given := _given(game):
        raise click.UsageError(say("usage_needs_new", flag=given[0]))
    return current.loaded() if name is None else kept.find(name).practice


def _begin(seed: int | None, source: str | None, language: str | None, **chosen: Any) -> "Practice":
    from feudbot.play import computer, current
    from feudbot.play.practice import new_game

    language_used = language or settings.last_language() or Settings.language
    choices, position = Settings.from_dict(chosen | {"language": language_used}), None
    if source is not None:
        reading = inputs.load([source], language=language).reading
        position = reading.position
        doubts = (Message("sitting_doubt", doubt=doubt.message) for doubt in reading.doubts)
        for line in (*reading.notes, *doubts):
            output.warn(line)
    _tell(current.begin(new_game(choices, seed, position)))
    progress.busy(Message("busy_dealing"))
    practice = current.change(computer.reply)
    settings.remember_language(practice.settings.language)
    return practice


def _tell(replaced: "Replaced") -> None:
    from feudbot.render.sentences.practice import replaced_lines

    for line in replaced_lines(replaced):
        output.warn(line)


def _sit_down(new: bool, game: dict[str, Any], name: str | None) -> None:
    from feudbot.cli.play.prompt import Sitting
    from feudbot.play import current

    if name is not None and (found := _saved(game, name)).ending:
        _show(found, as_json=False)
        return
    if name is not None:
        _tell(current.bring_back(name))
    saved = None if new else current.load()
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
    from feudbot.play import kept
    from feudbot.render.json.practice import listing_json

    games, problems = kept.listings()
    for problem in problems.values():
        output.warn(problem)
    if as_json:
        output.say_json({"games": [listing_json(game, is_own=False) for game in games]})
    else:
        show_games(games)


def _analyze(name: str | None, as_json: bool) -> None:
    """Between two people, the game is gone through from each side."""
    from feudbot.play import current, kept
    from feudbot.play.analysis import analysis_of
    from feudbot.render.json.analysis import analysis_json
    from feudbot.render.sentences import practice as wording
    from feudbot.render.terminal.analysis import AnalysisView

    practice, owner = (current.loaded(), None) if name is None else kept.find(name)
    seats, sides = practice.settings, []
    for player in (0,) if seats.is_computer(1) else (0, 1):
        progress.busy(Message("busy_analysing"))
        sides.append(analysis_of(practice, player, is_replaced=owner == kept.NOBODY))
        if not as_json:
            if not seats.is_computer(1):
                who = wording.called(seats.name(player), seats.role(player))
                output.say(Message("sitting_analysis_for", who=who))
            output.show(AnalysisView(sides[-1]))
    if as_json:
        output.say_json(analysis_json(replace(sides[0], games=tuple(s.games[0] for s in sides))))


def _statistics(reset: bool, as_json: bool) -> None:
    from feudbot.cli.play.screen import show_statistics
    from feudbot.play import statistics

    if reset:
        statistics.reset()
    if as_json:
        output.say_json({"players": [asdict(record) for record in statistics.records()]})
    elif reset:
        output.say(Message("stats_reset"))
    else:
        show_statistics()
