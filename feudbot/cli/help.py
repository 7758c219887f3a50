"""`--help` and click's own words, from the catalogue's cli_help.toml.

A command needs no text in its source. `feudbot words check` has `help_words_check`, and perhaps
`help_words_check_short`. Its `--json` has `help_words_check_json`, or else `help_option_json`.
"""

import copy
from typing import Any, TypeVar

import click

from feudbot.cli.voice import ui_option
from feudbot.messages import current_voice, say, translate
from feudbot.messages.catalogue import catalogue, template

Worded = TypeVar("Worded", bound=click.Command)


def worded(command: Worded, name: str = "feudbot") -> Worded:
    """Copy a command and those below it, and give them `--ui` and help in the current voice."""
    command = copy.copy(command)
    command.help = _help(name) or translate(command.help or "")
    command.short_help = _help(f"{name}_short") or translate(command.short_help or "")
    command.options_metavar = say("metavar_options")
    command.params = [*map(copy.copy, command.params), ui_option()]
    for param in command.params:
        param.metavar = param.metavar and translate(param.metavar)
        if isinstance(param, click.Option):
            flag, choices = _as_code(param.opts[-1]), getattr(param.type, "choices", ())
            names = f"{name}_{flag}", f"option_{flag}"
            param.help = _help(*names, choices=choices, default=param.default) or param.help
    if isinstance(command, click.Group):
        command.subcommand_metavar = say("metavar_command")
        above, below = f"{name}_".removeprefix("feudbot_"), command.commands.items()
        command.commands = {word: worded(c, above + _as_code(word)) for word, c in below}
    return command


def translate_click() -> None:
    """Replace click's gettext, which wants compiled files and knows nothing of `--ui`."""
    names = {text: code[6:] for code, text in catalogue("en").items() if code[:6] == "click_"}

    def gettext(text: str) -> str:
        return template(f"click_{names[text]}", *current_voice()) if text in names else text

    def ngettext(one: str, many: str, count: int) -> str:
        return gettext(one if count == 1 else many)

    for name in ("core", "decorators", "exceptions", "formatting", "parser", "types"):
        vars(getattr(click, name)).update(_=gettext, ngettext=ngettext)


def _help(*names: str, **params: Any) -> str | None:
    codes = (f"help_{name}" for name in names)
    return next((say(code, **params) for code in codes if code in catalogue("en")), None)


def _as_code(name: str) -> str:
    return name.lstrip("-").replace("-", "_")
