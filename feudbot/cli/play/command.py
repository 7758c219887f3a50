"""`feudbot play`: a practice game."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from feudbot.cli import inputs, options, output, progress
from feudbot.play.settings import CHOICES, LONGEST_TIMER, MOST_HINTS, Settings
from feudbot.rules import square_name
from feudbot.service import settings

if TYPE_CHECKING:
    from feudbot.play.practice import Practice


def _choice(name: str, purpose: str) -> Callable[[options.Command], options.Command]:
    return click.option(
        f"--{name.replace('_', '-')}",
        type=click.Choice(CHOICES[name], case_sensitive=False),
        default=getattr(Settings, name),
        show_default=True,
        help=purpose,
    )


@click.command(short_help="Practise against the computer, with a teacher.")
@click.option("--new", is_flag=True, help="Start a game, in place of the saved one.")
@click.option("--show", is_flag=True, help="Print the game and leave.")
@click.option("--analyze", is_flag=True, help="Go through the finished game, turn by turn.")
@click.option("--stats", is_flag=True, help="Print each player's statistics.")
@click.option("--reset-stats", is_flag=True, help="Forget the statistics.")
@options.as_json
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same deal.")
@click.option("--from", "source", metavar="FILE", help="Start from a screenshot or a position.")
@options.language
@_choice("opponent", "A level of the computer, or a second person.")
@click.option("--name", "names", multiple=True, help="Your name. Repeat it for a second person.")
@click.option("--everyday", is_flag=True, help="The computer and the hints avoid rare words.")
@click.option("--flexible", is_flag=True, help="You may allow words, and strike the computer's.")
@_choice("spelling", "An invalid word is shown, or costs ten points, or what it would score.")
@click.option(
    "--hints",
    type=click.IntRange(0, MOST_HINTS),
    metavar="N",
    help="Hints for each player.  [default: no limit]",
)
@_choice("hint_style", "A hint gives the place, the word, or first one and then the other.")
@click.option("--teacher/--no-teacher", default=True, help="Show the best move after yours.")
@_choice("draw", "How tiles come out of the bag.")
@click.option(
    "--timer",
    type=click.IntRange(0, LONGEST_TIMER),
    default=0,
    metavar="SECONDS",
    help="Each time that this passes in a turn costs ten points.",
)
@click.option("--stacking", is_flag=True, help="A tile may be laid on a different letter.")
@_choice("board", "small is 11 by 11; any is drawn anew for each game.")
@_choice("colours", "The board's colours; any is drawn anew for each game.")
@_choice("rack_order", "How your tiles are sorted.")
@click.option("--open-rack", is_flag=True, help="Show the opponent's tiles.")
@_choice("rules", "classic: a double centre, four passes, and only your own leftovers.")
def play(
    new: bool, show: bool, analyze: bool, stats: bool, reset_stats: bool, as_json: bool, **game: Any
) -> None:
    """Play a practice game, or go on with the saved one. Type help in the game.

    The options from --seed on are for a new game.
    """
    asked = {"--analyze": analyze, "--stats": stats, "--reset-stats": reset_stats}
    if reports := [flag for flag, is_asked in asked.items() if is_asked]:
        others = [*reports[1:], *["--new"] * new, *["--show"] * show, *_given(game)]
        if others:
            raise click.UsageError(f"{reports[0]} cannot be combined with {others[0]}.")
    if {"--from", "--board"} <= set(_given(game)):
        raise click.UsageError(
            "A game --from a position is on that position's board: drop --board."
        )
    if stats or reset_stats:
        _statistics(reset_stats, as_json)
    elif analyze:
        _analyze(as_json)
    elif show or as_json:
        _show(_begin(**game) if new else _saved(game), as_json)
    else:
        _sit_down(new, game)


def _given(game: dict[str, Any]) -> list[str]:
    """The flags for a new game that were typed."""
    context = click.get_current_context()
    typed = [n for n in game if context.get_parameter_source(n) is ParameterSource.COMMANDLINE]
    return [option.opts[-1] for option in context.command.params if option.name in typed]


def _saved(game: dict[str, Any]) -> "Practice":
    from feudbot.play import current

    if given := _given(game):
        raise click.UsageError(f"{given[0]} is for a new game: add --new to replace the saved one.")
    return current.loaded()


def _begin(seed: int | None, source: str | None, language: str | None, **chosen: Any) -> "Practice":
    from feudbot.play import computer, current
    from feudbot.play.practice import new_game

    language_used = language or settings.last_language() or Settings.language
    choices, position = Settings.from_dict(chosen | {"language": language_used}), None
    if source is not None:
        reading = inputs.load([source], language=language).reading
        position = reading.position
        for line in (*reading.notes, *(f"Check this: {d.message}" for d in reading.doubts)):
            output.warn(line)
    if aside := current.begin(new_game(choices, seed, position)):
        output.warn(f"The saved game could not be read. It is kept as {aside}.")
    progress.busy("Dealing")
    practice = current.change(computer.reply)
    settings.remember_language(practice.settings.language)
    return practice


def _sit_down(new: bool, game: dict[str, Any]) -> None:
    from feudbot.cli.play.prompt import Sitting
    from feudbot.play import current

    saved = None if new else current.load()
    if saved is not None and not saved.ending:
        practice = _saved(game)
    elif saved is not None and not _given(game):  # another like the last
        practice = _begin(**game | saved.settings.to_dict())
    else:
        practice = _begin(**game)
    rules = practice.game.rules
    example = f"{square_name(rules.centre)} across WORD"
    output.say(f"Practice in {rules.tiles.name}, seed {practice.seed}. Type {example}, or help.")
    Sitting(practice).run()


def _show(practice: "Practice", as_json: bool) -> None:
    from feudbot.cli.play.screen import show_game
    from feudbot.render.json.practice import game_json

    if as_json:
        output.say_json(game_json(practice))
    else:
        show_game(practice)


def _analyze(as_json: bool) -> None:
    """Between two people, the game is gone through from each side."""
    from feudbot.play import current
    from feudbot.play.analysis import analysis_of
    from feudbot.render.json.analysis import analysis_json
    from feudbot.render.sentences import practice as wording
    from feudbot.render.terminal.analysis import AnalysisView

    practice = current.loaded()
    seats, sides = practice.settings, []
    for player in (0,) if seats.is_computer(1) else (0, 1):
        progress.busy("Going through the game")
        sides.append(analysis_of(practice, player))
        if not as_json:
            if not seats.is_computer(1):
                output.say(f"For {wording.called(seats.name(player), seats.role(player))}:")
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
        output.say("The statistics are reset.")
    else:
        show_statistics()
