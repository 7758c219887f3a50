"""What is said about the tiles that a move keeps, in a player's terms."""

from feudbot.messages import Message
from feudbot.rules import BLANK, Move, Position, spell
from feudbot.strategy.advice import Candidate
from feudbot.strategy.leaves import NOTABLE, Trait, traits

_MOST = 2  # good traits, and as many bad ones
_GOOD_LEAVE = 10  # points: in a lesser leave, a good mix is not worth praising


def keeping(position: Position, candidate: Candidate) -> Message | None:
    """Say what a move keeps, and what makes that good or bad."""
    kept, worth = candidate.kept, candidate.leave_value
    if not kept:
        return Message("uses_all_tiles") if candidate.move.kind == "play" else None
    if candidate.move.kind == "pass" or position.ends_game(candidate.move):
        return None  # nothing was chosen, or the tiles will never be played
    if worth is None:
        return Message("keeps", tiles=kept, worth=worth)
    found = [t for t in traits(position, kept) if t.kind != "balanced" or worth >= _GOOD_LEAVE]
    good = [_named(trait) for trait in found if trait.worth >= 0][:_MOST]
    bad = [_named(trait) for trait in found if trait.worth < 0][:_MOST]
    if good and bad:
        code = "keeps_mixed"
    elif good or bad:
        code = "keeps_good" if good else "keeps_bad"
    else:
        code = "keeps"
    return Message(code, tiles=kept, worth=worth, good=good, bad=bad)


def striking_leave(position: Position, candidate: Candidate) -> Message | None:
    """Speak of the leave only if it has a fault or a blank, or is what a swap is made for."""
    said = keeping(position, candidate)
    if said is None or said.code not in ("keeps_good", "keeps_bad", "keeps_mixed"):
        return None
    is_striking = said.params["bad"] or BLANK in candidate.kept or candidate.move.kind == "swap"
    return said if is_striking else None


def bad_traits(position: Position, kept: tuple[str, ...]) -> list[Message]:
    return [_named(trait) for trait in traits(position, kept) if trait.worth < 0]


def leave_faults(position: Position, better: Move, worse: Move) -> list[Message]:
    """Name what is wrong with `worse`'s leave, as far as `better`'s is free of it."""
    kept = position.leave_of(worse)
    theirs = traits(position, position.leave_of(better))
    faults = [
        (-trait.worth, _named(trait))
        for trait in traits(position, kept)
        if trait.worth + NOTABLE <= _same_fault(trait, theirs)
    ]
    for trait in theirs:
        if trait.kind in ("blank", "strong") and trait.tile not in kept:
            code = "leave_lacks_blank" if trait.kind == "blank" else "leave_lacks"
            faults.append((trait.worth, Message(code, tile=spell([trait.tile]))))
    return [fault for _, fault in sorted(faults, reverse=True)[:_MOST]]


def _same_fault(trait: Trait, others: list[Trait]) -> float:
    """The worth of the same fault among the others, or 0."""
    same = (other.worth for other in others if (other.kind, other.tile) == (trait.kind, trait.tile))
    return min(0.0, next(same, 0.0))


def _named(trait: Trait) -> Message:
    if trait.kind == "copies":
        count = Message(f"number_{trait.number}")
        return Message("leave_copies", count=count, tile=spell([trait.tile]))
    return Message(f"leave_{trait.kind}", count=trait.number, tile=spell([trait.tile]))
