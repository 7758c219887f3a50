"""The threats through a square as JSON."""

from feudbot.render.json.advice import (
    CandidateJson,
    MoveJson,
    NoteJson,
    PlaceJson,
    candidate_json,
    coded,
    move_json,
    note_json,
    place_json,
)
from feudbot.render.sentences import threats as says
from feudbot.review.squares import SquareReport
from feudbot.rules import Position
from feudbot.strategy.blocking import Block


class LikelyJson(MoveJson):
    unsure: list[str]


class BlockJson(CandidateJson):
    behind: float
    is_best: bool
    share: float


class ThreatsJson(PlaceJson):
    points: int
    share: float
    is_threat: bool
    after: MoveJson | None
    words: list[LikelyJson]
    summary: NoteJson
    block: BlockJson | None
    block_notes: list[NoteJson]


def threats_json(report: SquareReport) -> ThreatsJson:
    threat = report.threat
    return {
        **place_json(threat.square),
        "points": threat.points,
        "share": threat.share,
        "is_threat": threat.is_real,
        "after": move_json(threat.after) if threat.after else None,
        "words": [
            {**move_json(play), "unsure": [word for word in play.words if word in report.unsure]}
            for play in threat.words
        ],
        "summary": note_json(says.summary(report)),
        "block": _block(report.position, report.block) if report.block else None,
        "block_notes": coded(says.blocking(report)),
    }


def _block(position: Position, block: Block) -> BlockJson:
    return {
        **candidate_json(block.candidate, position),
        "behind": block.behind,
        "is_best": block.is_best,
        "share": block.share,
    }
