"""The result of an arena match, as text and as JSON."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from feudbot.messages import say
from feudbot.render.text import figure

if TYPE_CHECKING:
    from feudbot.strategy.arena import Estimate, Match

_FORMS = (">7,", ">9.1%", ">12.1%")  # under `arena_titles`


def match_json(first: str, second: str, language: str, match: "Match") -> dict[str, Any]:
    return {
        "players": [first, second],
        "language": language,
        "games": match.games,
        "wins": asdict(match.wins),
        "lead": asdict(match.lead),
        "calibration": [asdict(tenth) for tenth in match.calibration],
    }


def match_lines(first: str, second: str, language: str, match: "Match") -> list[str]:
    wins, lead = _estimate(match.wins, 100), _estimate(match.lead, 1)
    lines = [
        say("arena_match", first=first, second=second, games=match.games, language=language),
        say("arena_result", first=first, wins=wins, lead=lead),
    ]
    if tenths := match.calibration:
        lines += ["", say("arena_titles")]
        lines += [
            f"{tenth.start * 100:>6.0f} - {tenth.start + 0.1:>4.0%} "
            + "".join(map(figure, (tenth.forecasts, tenth.stated, tenth.came_true), _FORMS))
            for tenth in tenths
        ]
    return lines


def _estimate(estimate: "Estimate", scale: int) -> str:
    known = (part for part in (estimate.mean, estimate.margin) if part is not None)
    return " ± ".join(figure(part * scale, ".1f") for part in known)
