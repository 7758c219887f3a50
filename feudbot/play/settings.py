"""The options of a practice game. Nothing heavy is loaded, so that `--help` can list them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play.names import is_visible
from feudbot.rules import LANGUAGES

LEVELS = ("beginner", "casual", "skilled", "strong")
PERSON = "person"
ANY = "any"  # drawn anew for each game
BOARDS = ("standard", "random", "small")
COLOURS = ("standard", "wood", "sea", "berry")
CHOICES = {
    "language": LANGUAGES,
    "opponent": (*LEVELS, PERSON),
    "spelling": ("show", "ten", "value"),
    "hint_style": ("place", "word", "steps"),
    "draw": ("random", "balanced", "helpful"),
    "board": (*BOARDS, ANY),
    "colours": (*COLOURS, ANY),
    "rack_order": ("alphabet", "vowels", "shuffled"),
    "rules": ("wordfeud", "classic"),
}
SWITCHES = ("everyday", "flexible", "teacher", "stacking", "open_rack")
MOST_HINTS = 99
LONGEST_TIMER = 3600
LONGEST_NAME = 20
PENALTY = 10  # for a full period of the timer, and for a misspelling


@dataclass(frozen=True)
class Settings:
    """Saved games and the web page use these names."""

    language: str = "da"
    opponent: str = "casual"
    names: tuple[str, ...] = ()  # of the people who play
    everyday: bool = False
    flexible: bool = False
    spelling: str = "show"
    hints: int | None = None  # for each player; None is no limit
    hint_style: str = "steps"
    teacher: bool = True
    draw: str = "random"
    timer: int = 0  # seconds in a period; 0 is no timer
    stacking: bool = False
    board: str = "standard"
    colours: str = "standard"
    rack_order: str = "alphabet"
    open_rack: bool = False  # the opponent's
    rules: str = "wordfeud"

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if getattr(self, name) not in choices:
                raise FeudbotError(Message("setting_not_a_choice", key=name, choices=choices))
        for name in SWITCHES:
            if not isinstance(getattr(self, name), bool):
                raise FeudbotError(Message("setting_not_a_switch", key=name))
        _check_number("hints", 0 if self.hints is None else self.hints, MOST_HINTS)
        _check_number("timer", self.timer, LONGEST_TIMER)
        _check_names(self.names, 2 if self.opponent == PERSON else 1)

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Settings":
        """What is left out gets its default, and unknown keys are ignored."""
        known = {field.name: data[field.name] for field in fields(Settings) if field.name in data}
        if isinstance(names := known.get("names"), list | tuple):
            known["names"] = tuple(n.strip() if isinstance(n, str) else n for n in names)
        return Settings(**known)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"names": list(self.names)}

    def is_computer(self, player: int) -> bool:
        return player == 1 and self.opponent != PERSON

    @property
    def is_like_wordfeud(self) -> bool:
        """One person plays, by Wordfeud's own rules."""
        return self.is_computer(1) and not self.stacking

    def role(self, player: int) -> str:
        """What a player without a name is called: you, first, second, or the level."""
        return (("first", "second") if self.opponent == PERSON else ("you", self.opponent))[player]

    def name(self, player: int) -> str:
        return self.names[player] if player < len(self.names) else ""


def _check_number(name: str, value: object, most: int) -> None:
    if type(value) is not int or not 0 <= value <= most:
        raise FeudbotError(Message("number_out_of_range", key=name, least=0, most=most))


def _check_names(names: object, people: int) -> None:
    if not isinstance(names, tuple) or not all(isinstance(name, str) for name in names):
        raise FeudbotError(Message("names_not_a_list"))
    if len(names) > people:
        raise FeudbotError(Message("too_many_names"))
    if any(len(name) > LONGEST_NAME or not is_visible(name) for name in names):
        raise FeudbotError(Message("player_name_unfit", most=LONGEST_NAME))
    if len(names) == 2 and names[0] == names[1] != "":
        raise FeudbotError(Message("names_alike"))
