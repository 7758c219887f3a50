"""Whether the advice's numbers add up and its reasons hold, on seeded self-play positions.

python -m scripts.measure_reasons [POSITIONS] [--effort 0.1] [--show 30] [--rate]

It exits 1 on a fault. It judges the JSON and the table as they are given out.
"""

import argparse
import math
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, islice, pairwise
from typing import Any

from feudbot import Lexicon, advise, legal_moves
from feudbot.messages import INTERFACE_LANGUAGES, Voice, speaking, translate
from feudbot.render.forms import report_json
from feudbot.render.move_table import report_table
from feudbot.review.consult import consult
from feudbot.review.report import Report
from feudbot.rules import Game, Position, Rules, spell, square_name
from feudbot.rules.reading import Reading
from feudbot.strategy.thinking import Thinking

Json = Any

_WHY_NOT = ("scores_more", "scores_more_close", "as_good")
_UNSCORED = 5  # every so many positions have no scores
_WIDE = 200


def positions(lexicon: Lexicon) -> Iterator[Position]:
    """Every other turn of games between `equity` players, and each turn of their last few."""
    for seed in count():
        rng = random.Random(seed)
        game = Game.deal(Rules(lexicon.tiles), rng)
        for turn in count(seed):
            if game.over:
                break
            position = game.position
            if turn % 2 or position.in_bag < 7:
                yield position if rng.randrange(_UNSCORED) else replace(position, scores=None)
            game = game.after(advise(position, lexicon, "equity", k=1).candidates[0].move, rng)


def why_not(data: Json) -> Json | None:
    """What is said against the top score, if that is not the advice."""
    codes = (*_WHY_NOT, "sure_goes_first")
    notes = [note for note in data["candidates"][0]["comparison"] if note["code"] in codes]
    return notes[-1] if notes else None


def faults(report: Report, lexicon: Lexicon) -> Iterator[str]:
    data: Json = report_json(report)
    rows, best = data["candidates"], data["candidates"][0]
    for row in filter(None, [*rows, *data["yours"], data["best_swap"], data["top_scorer"]]):
        if abs(sum(row["parts"].values()) - row["value"]) > 1e-6:
            yield "parts do not add up"
    keys = [row[data["order"]] for row in rows[bool(best["instead_of"]) :]]
    if any(upper < lower for upper, lower in pairwise(keys)):
        yield f"not ordered by {data['order']}"
    if report.reading.position.can_swap and not data["best_swap"]:
        yield "no figure for a swap"
    yield from _table_faults(report)
    top = max((move.score for move in legal_moves(report.reading.position, lexicon)[:1]), default=0)
    if top > best["score"]:
        yield from _reason_faults(why_not(data), best, data["top_scorer"], top)


def _table_faults(report: Report) -> Iterator[str]:
    table = report_table(report, _WIDE, parts=True)
    ends = {title[0]: title.end() for title in re.finditer(r"\S+", table.heading)}
    for row in table.rows if "Net" in ends else ():
        cells = {title: row[:end].split() for title, end in ends.items()}
        shown = [float(cells[t][-1]) for t in ("Points", "Kept", "Reply", "Later") if t in cells]
        if abs(sum(shown) - float(cells["Net"][-1])) > 1e-6:
            yield "a row does not add up as shown"


def _reason_faults(note: Json | None, best: Json, top: Json, top_score: int) -> Iterator[str]:
    if note is None or top["score"] != top_score:
        yield "no reason against the top score"
        return
    kind = kind_of(note)
    if kind == "sure":
        holds = top["unsure"] and not best["unsure"]
    elif kind == "chance":
        holds = best["win_chance"] > top["win_chance"]
    elif kind == "parts":
        given_up, named = top_score - best["score"], note["params"]["named"]
        said = [flaw["params"]["points"] for flaw in note["params"]["flaw"]]
        true = [best["parts"][name] - top["parts"][name] for name in named]
        if note["params"]["flaw"][0]["code"] == "lets_out":  # one figure for all that follows
            true = [sum(true)]
        is_true = all(abs(a - b) < 1.2 for a, b in zip(said, true, strict=True))
        # Two moves that are worth the same may be called close, and no more.
        least = given_up - 0.01 if note["code"] == "scores_more_close" else given_up
        holds = is_true and sum(said) > least
    else:
        holds = False
    if not holds:
        yield f"a reason that does not hold: {note['message']}"


def rating_of(report: Report, thinking: Thinking) -> Iterator[str]:
    """What comes of asking about the last move in the table."""
    best, *_, row = report.advice.candidates * 2
    laid = ",".join(f"{square_name((r, c))}={tile}" for r, c, tile in row.move.placements)
    typed = laid or f"{row.move.kind} {spell(row.move.tiles)}"
    advice = consult(report.reading, thinking=thinking, moves=[typed]).advice
    first, [mine] = advice.candidates[0], advice.yours
    if first.move != best.move:
        yield "asking: the move asked about " + ("leads" if first == mine else "CHANGED THE BEST")
    elif row.noise is not None and mine.noise is not None:
        agrees = abs(row.value - mine.value) <= math.hypot(row.noise, mine.noise) + 1e-6
        yield "asking: its value is " + ("within the noise" if agrees else "beyond the noise")
    else:
        yield "asking: its noise is not known"


def kind_of(note: Json) -> str:
    return str(note["params"].get("decided_by", "sure"))


def main(args: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", type=int, nargs="?", default=300)
    parser.add_argument("--effort", type=float, default=0.1)
    parser.add_argument("--strategy", default=Thinking.strategy)
    parser.add_argument("--show", type=int, default=0, help="print so many of the reasons")
    parser.add_argument("--rate", action="store_true", help="also ask about a move each time")
    asked = parser.parse_args(args)
    lexicon, tally, said = Lexicon.load("da"), Counter[str](), []
    for number, position in enumerate(islice(positions(lexicon), asked.positions)):
        thinking = Thinking(asked.strategy, seed=number, threads=1, effort=asked.effort)
        report = consult(Reading(position), thinking=thinking)
        bag = position.in_bag
        tally["bag: " + ("empty" if not bag else "1 to 6" if bag < 7 else "7 or more")] += 1
        tally[f"ordered by {report.advice.order}"] += 1
        tally["candidates"] += len(report.advice.candidates)
        if note := why_not(report_json(report)):
            tally[f"why not: {kind_of(note)}"] += 1
            said.append(note["message"])
        tally.update(rating_of(report, thinking) if asked.rate else ())
        for fault in faults(report, lexicon):
            tally["faults"] += 1
            print(f"position {number}: {fault}")
    for sentence in random.Random(0).sample(said, min(asked.show, len(said))):
        for language in INTERFACE_LANGUAGES:
            with speaking(Voice(language)):
                print(translate(sentence))
    for name, number in sorted({"faults": 0, **tally}.items()):
        print(f"{number:6} {name}")
    return int(bool(tally["faults"]))


if __name__ == "__main__":
    sys.exit(main())
