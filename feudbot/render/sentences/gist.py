"""The one sentence about a move that matters most. It must fit in two lines on a phone."""

from feudbot.messages import Message
from feudbot.render.sentences.advice import is_winning_pass
from feudbot.render.sentences.leave import bad_traits, keeping
from feudbot.render.sentences.trade import VISIBLE_GAP, whole_points, why_better
from feudbot.render.sentences.verdict import standing_of
from feudbot.review.report import Report
from feudbot.review.safest import SAFER
from feudbot.rules import BLANK, RACK_SIZE, Move, Position, Square, square_name
from feudbot.strategy.advice import Candidate, Endgame, Risk
from feudbot.strategy.trade import gaps_between, is_as_good

_FELT = 2.0  # points: a smaller gain in the tiles kept, the reply or later turns is not named
_LIKELY = 0.15  # of racks: a rarer threat does not stand out
_WORD_BONUSES = "TD"  # the weightiest first


def gist(report: Report, candidate: Candidate) -> Message:
    """Say why the best move is not the top score, or how another move compares with the best."""
    best, top = report.advice.candidates[0], report.advice.top_scorer
    if top is None:
        return _so_far(best.move, candidate.move)
    if candidate.move != best.move:
        return _against_best(report, best, candidate)
    if endgame := report.advice.endgame:
        outcome = _outcome(report.reading.position, best.move, endgame)
        if report.advice.hopes_for_error:
            return Message("gist_trap")
        return Message("gist_endgame", outcome=outcome, why=_in_endgame(report, best, top))
    if is_winning_pass(report.reading.position, best):
        return Message("gist_pass_wins")
    if top.move.score > best.move.score:
        return _why_not_top(report, best, top)
    if best.move.kind == "play":
        return _best_and_top(report, best)
    return _no_score(report, best.move)


def _so_far(best: Move, move: Move) -> Message:
    """A draft has not looked for the top score, and its reasons may yet change."""
    if move == best:
        return Message("gist_draft")
    more, name = move.score - best.score, _name(best, move)
    code = "gist_draft_more" if more > 0 else "gist_draft_less" if more else "gist_draft_same"
    return Message(code, points=abs(more), best=name)


def _no_score(report: Report, best: Move) -> Message:
    """Explain a swap or a pass where no play scores. Two blanks can be played for nothing."""
    if any(candidate.move.kind == "play" for candidate in report.advice.candidates):
        return Message("gist_no_points")
    allowed = Message("gist_allowed_word" if report.few_words else "gist_any_word")
    return Message("gist_no_play", word=allowed, swaps=best.kind == "swap")


def _why_not_top(report: Report, best: Candidate, top: Candidate) -> Message:
    why = _why(report, best, top)
    facts = {"word": _name(top.move, best.move), "points": top.move.score}
    if why.params["decided_by"] == "nothing":
        return Message("gist_top_as_good", **facts)
    if why.params["decided_by"] == "sure":
        unsure = Message("gist_the_word") if top.move.word in top.unsure else top.unsure[0]
        return Message("gist_top_unsure", unsure=unsure, **facts)
    if why.params["decided_by"] == "chance" and is_as_good(best, top):
        return Message("gist_top_by_a_hair", **facts)
    flaws = _flaws(report.reading.position, why, best, top)
    if why.code == "scores_more_close" and report.advice.endgame:  # the outcome takes the room
        return Message("gist_top_nearly", **facts)
    if why.code == "scores_more_close":
        return Message("gist_top_close", flaws=flaws[:1], **facts)
    if report.advice.endgame:
        return Message("gist_top", flaws=[_at_the_end(best, top, flaws[0])], **facts)
    # The main reason stands alone if it makes up for the points that are given up.
    is_enough = len(flaws) == 1 or why.params[why.params["named"][0]] > why.params["more"]
    return Message("gist_top", flaws=flaws[: 1 if is_enough else 2], **facts)


def _at_the_end(best: Candidate, top: Candidate, flaw: Message) -> Message:
    """In an endgame the result says more than the part of the game that it comes from."""
    if (best.win_chance, top.win_chance) == (1, 0):
        return Message("gist_loses")
    if flaw.code == "gist_later_endgame":
        return Message("gist_ends_worse", points=whole_points(best.value - top.value))
    return flaw


def _best_and_top(report: Report, best: Candidate) -> Message:
    position, most = report.reading.position, _scores_most(report)
    if (risk := best.risk) and _stands_out(risk):
        code = "gist_opens_for" if risk.opened else "gist_worsens_for"
        return Message("gist_most_despite", most=most, flaw=_about(position, risk.square, code))
    if merit := _merit(position, best):
        return Message("gist_most_and", most=most, merit=merit)
    kept = keeping(position, best)
    if kept and kept.code == "keeps_bad":
        flaw = Message("gist_leaves", fault=kept.params["bad"][0])
        return Message("gist_most_despite", most=most, flaw=flaw)
    return Message("gist_most", most=most)


def _stands_out(risk: Risk) -> bool:
    is_real = risk.is_my_doing and not risk.is_trifle
    return is_real and risk.share >= _LIKELY and risk.bonus in _WORD_BONUSES


def _scores_most(report: Report) -> Message:
    return Message("gist_scores_most_allowed" if report.few_words else "gist_scores_most")


def _merit(position: Position, best: Candidate) -> Message | None:
    if len(best.move.tiles) == RACK_SIZE:
        return Message("gist_all_tiles")
    if BLANK in best.kept and position.in_bag:
        return Message("gist_keeps_blank")
    return _block(position, best.blocks)


def _block(position: Position, squares: tuple[Square, ...]) -> Message | None:
    for bonus in _WORD_BONUSES:
        for row, column in squares:
            if position.bonuses[row][column] == bonus:
                return _about(position, (row, column), "gist_blocks")
    return None


def _about(position: Position, square: Square, code: str) -> Message:
    """Name a bonus square in full, since the Danish caption TO reads as the word for two."""
    bonus = Message(f"bonus_{position.bonuses[square[0]][square[1]]}")
    return Message(code, bonus=bonus, at=square_name(square))


def _outcome(position: Position, best: Move, endgame: Endgame) -> Message:
    is_known = endgame.exact or position.ends_game(best)
    if endgame.final_scores is None:
        if not endgame.spread:
            return Message("gist_level", proven=is_known)
        code = "gist_spread" if is_known else "gist_spread_likely"
        return Message(code, gains=endgame.spread > 0, points=abs(endgame.spread))
    lead = endgame.final_scores[0] - endgame.final_scores[1]
    if not lead:
        return Message("gist_draw", proven=is_known)
    if position.ends_game(best):
        code = "gist_out" if best.kind == "play" else "gist_ends"
    elif endgame.exact:
        code = "gist_proven_win" if lead > 0 else "gist_proven_loss"
    else:
        code = "gist_decided" if endgame.decided else "gist_likely"
    return Message(code, wins=lead > 0, points=abs(lead))


def _in_endgame(report: Report, best: Candidate, top: Candidate) -> Message:
    if top.move.score > best.move.score:
        return _why_not_top(report, best, top)
    if best.move.kind == "play":
        return Message("gist_endgame_most", most=_scores_most(report))
    return _no_score(report, best.move)


def _against_best(report: Report, best: Candidate, other: Candidate) -> Message:
    name, standing = _name(best.move, other.move), standing_of(best, other, bool(other.unsure))
    if standing.code in ("ahead_of_best", "ahead_if_accepted"):
        return Message(f"gist_{standing.code}", best=name, points=standing.params["points"])
    why = _why(report, best, other)
    if why.params["decided_by"] == "nothing":
        return Message("gist_as_good", best=name)
    gain, flaws = _gain(report, best, other), _flaws(report.reading.position, why, best, other)
    if (best.win_chance, other.win_chance) == (1, 0):
        flaws = [Message("gist_loses")]
    is_close = standing.code == "close_to_best"
    if gain:
        code = "gist_close_trade" if is_close else "gist_trade"
        return Message(code, best=name, gain=gain, flaws=flaws[:1])
    if is_close:
        return Message("gist_close", best=name, flaws=flaws[:1])
    return Message("gist_worse", best=name, flaws=flaws[:2])


def _gain(report: Report, best: Candidate, other: Candidate) -> Message | None:
    """What `other` does better. A higher score is what a player sees, so that goes first."""
    gaps = gaps_between(other, best)._asdict()
    if (more := other.move.score - best.move.score) > 0:
        return Message("gist_gain_points", points=more)
    if best.unsure and not other.unsure and other.move.words:
        return Message("gist_gain_sure")
    if report.advice.hopes_for_error:  # so its later points are no better prospect
        return Message("gist_gain_best_play") if other.value > best.value else None
    part = max(gaps, key=lambda name: gaps[name])
    return Message(f"gist_gain_{part}") if gaps[part] >= _FELT else None


def _why(report: Report, best: Candidate, other: Candidate) -> Message:
    return why_better(report.reading.position, best, other, other.move in report.too_slow)


def _flaws(position: Position, why: Message, best: Candidate, worse: Candidate) -> list[Message]:
    """The flaws that the full sentence gives, the main one first, each in a few words."""
    flaws = why.params["flaw"]
    flaws = flaws if isinstance(flaws, list) else [flaws]
    return [_brief(position, flaw, best, worse) for flaw in flaws]


def _brief(position: Position, flaw: Message, best: Candidate, worse: Candidate) -> Message:
    if "square" in flaw.params:
        return _about(position, flaw.params["square"], f"gist_{flaw.code}")
    if flaw.code == "wins_less_often" and (odds := flaw.params["odds"]).code == "chances":
        return Message("gist_chance_falls", worse=odds.params["worse"])
    if flaw.code not in ("keeps_less", "keeps_less_for"):
        return Message(f"gist_{flaw.code}", points=flaw.params.get("points"))
    # A fault that the best move's leave has too, if less of it, would read as no reason at all.
    shared = bad_traits(position, best.kept)
    fault = next((each for each in flaw.params["faults"] if each not in shared), None)
    if fault and fault.code == "leave_lacks_blank":
        return Message("gist_spends_blank", swaps=worse.move.kind == "swap")
    if fault and fault.code == "leave_lacks":
        return Message("gist_spends_tile", tile=fault.params["tile"])
    if fault:
        return Message("gist_leaves", fault=fault)
    return Message("gist_keeps_less" if worse.kept else "gist_keeps_nothing")


def _name(move: Move, beside: Move) -> str:
    """Name a move by its word, and by its square too if the move beside it has that word."""
    if move.start is None:
        return Message(
            "gist_the_swap" if move.tiles else "gist_a_pass", other=beside.kind == "swap"
        )
    if move.word == beside.word:
        return Message("named_play", word=move.word, at=square_name(move.start))
    return move.word


def safest_note(report: Report, safest: Candidate) -> Message:
    """Say what makes a move the safest, and what it costs against the best."""
    position, best = report.reading.position, report.advice.candidates[0]
    if safest.move == best.move:
        is_weighed = position.in_bag and best.expected_reply is not None
        return Message("safest_is_best" if is_weighed else "safest_is_best_unweighed")
    spared = safest.parts.reply - best.parts.reply
    if not best.unsure:
        block = _block(position, tuple(at for at in safest.blocks if at not in best.blocks))
        merit = block or Message("safest_spares", points=whole_points(spared))
    elif not safest.move.words:
        merit = Message("safest_no_word")
    else:
        merit = Message("safest_sure_spares" if spared >= SAFER else "safest_sure")
    return Message("safest_for", merit=merit, cost=_cost_of_safety(best, safest))


def _cost_of_safety(best: Candidate, safest: Candidate) -> Message:
    if (best.win_chance, safest.win_chance) == (1, 0):
        return Message("safest_loses")
    if (behind := best.value - safest.value) >= VISIBLE_GAP:
        return Message("safest_costs", points=whole_points(behind))
    return Message("safest_free" if is_as_good(best, safest) else "safest_wins_less")
