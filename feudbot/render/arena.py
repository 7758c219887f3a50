"""The result of an arena match, as text and as JSON."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from feudbot.strategy.arena import Estimate, Match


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
    lines = [
        f"{first} against {second}: {match.games:,} games in {language}, with 95% intervals",
        f"{first} wins {_figure(match.wins, 100)}% and leads by {_figure(match.lead, 1)} points",
    ]
    if tenths := match.calibration:
        lines += ["", "Chance to win   Turns   Stated   Came true"]
        lines += [
            f"{tenth.start * 100:>6.0f} - {tenth.start + 0.1:>4.0%} {tenth.forecasts:>7,}"
            f"{tenth.stated:>9.1%}{tenth.came_true:>12.1%}"
            for tenth in tenths
        ]
    return lines


def _figure(estimate: "Estimate", scale: int) -> str:
    margin = "" if estimate.margin is None else f" ± {estimate.margin * scale:.1f}"
    return f"{estimate.mean * scale:.1f}{margin}"
