"""What is said about advice: the same in the terminal, in pictures and on the page."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from feudbot.messages import Message, say
from feudbot.render.sentences.leave import keeping, striking_leave
from feudbot.render.sentences.moves import describe, named
from feudbot.render.sentences.risk import risk_sentence
from feudbot.render.sentences.trade import VISIBLE_GAP, whole_points, why_behind, why_better
from feudbot.review.report import Report
from feudbot.rules import BLANK, EMPTY, RACK_SIZE, Move, Position, spell, square_name
from feudbot.rules.fixes import BONUS_LABELS
from feudbot.rules.reading import Reading
from feudbot.strategy.advice import Advice, Candidate, Endgame, order_of
from feudbot.strategy.leaves import worth_of
from feudbot.strategy.trade import is_as_good

_MOST_DOUBTS = 12
_TEMPTING = 10  # points of equity, which the reply and the later turns could make up for


def overview(position: Position) -> Message:
    """Sum up a position, as in "Danish · you 212, opponent 187 · 41 tiles in the bag"."""
    language, bag = position.tiles.name, in_bag(position.in_bag)
    if position.scores is None:
        return Message("overview", language=language, bag=bag)
    mine, theirs = position.scores
    return Message("overview_with_scores", language=language, bag=bag, mine=mine, theirs=theirs)


def in_bag(count: int) -> Message:
    return Message("in_bag" if count else "bag_empty", count=count)


def headline(position: Position, move: Move) -> Message:
    if move.kind == "play":
        return Message("headline_play", move=describe(position, move))
    if move.kind == "pass":
        return Message("headline_pass")
    tiles, kept = spell(move.tiles), spell(position.leave_of(move))
    return Message("headline_swap" if kept else "headline_swap_all", tiles=tiles, kept=kept)


def reasons(report: Report) -> Iterator[Message]:
    """Say how to lay the best move, what stands out in its leave, its risk, and why it leads."""
    position, best = report.reading.position, report.advice.candidates[0]
    yield from directions(best.move)
    yield from filter(None, [striking_leave(position, best)])
    yield from risks(position, report.advice, best)
    told = {mine.move for mine in report.advice.yours}  # by their own verdicts
    yield from _why_first(position, report.advice, report.too_slow, told)


def directions(move: Move) -> Iterator[Message]:
    """Say where the move's blanks go, and which other words it makes."""
    blanks = [
        (tile.upper(), square_name((r, c))) for r, c, tile in move.placements if tile.islower()
    ]
    if uses := [Message("letter_on", letter=letter, at=at) for letter, at in blanks]:
        yield Message("use_blanks", uses=uses)
    if others := move.words[1:]:
        yield Message("also_makes", words=others)


def merits(position: Position, advice: Advice, candidate: Candidate) -> Iterator[Message]:
    """Say what a move keeps and what it risks, for a front that shows one move at a time."""
    yield from filter(None, [keeping(position, candidate)])
    yield from risks(position, advice, candidate)


def risks(position: Position, advice: Advice, candidate: Candidate) -> Iterator[Message]:
    """Name a threat only if it is the move's own doing: an old one is there after most moves."""
    risk = candidate.risk
    # The endgame's line shows what the opponent really does after the best move.
    has_line = advice.endgame is not None and candidate == advice.candidates[0]
    if position.ends_game(candidate.move):
        if is_winning_pass(position, candidate):
            yield Message("pass_wins")
    elif risk and risk.is_my_doing and not risk.is_trifle and not has_line:
        yield risk_sentence(position, risk)


def is_winning_pass(position: Position, candidate: Candidate) -> bool:
    return position.ends_game(candidate.move) and position.in_bag > 0 and candidate.win_chance == 1


def comparison(
    position: Position, advice: Advice, candidate: Candidate, too_slow: Collection[Move] = ()
) -> Iterator[Message]:
    """Say why a candidate stands where it does among the others."""
    best, *others = advice.candidates
    if candidate == best:
        why = list(_why_first(position, advice, too_slow))
        yield from why
        is_said = any(sentence.code in ("scores_more_close", "as_good") for sentence in why)
        if best.close_to_next and not best.instead_of and not is_said:
            yield Message("close_to_next")
    elif best.instead_of and candidate.move == best.instead_of.move:
        yield Message("as_good_but_unsure")
    elif [candidate] == others[:1] and best.close_to_next:
        yield Message("close_to_best")
    elif best.value - candidate.value >= VISIBLE_GAP:
        yield Message("behind_best", points=whole_points(best.value - candidate.value))
        yield from why_behind(position, best, candidate, candidate.move in too_slow)
    elif candidate.value <= best.value and is_as_good(best, candidate):
        yield Message("close_to_best")
    elif (candidate.win_chance or 0) < (best.win_chance or 0):  # which may go against the points
        lack = why_better(position, best, candidate)
        if lack.params["decided_by"] != "chance":  # or else that sentence says so
            yield Message("wins_less")
        yield lack
    elif best.instead_of and candidate.unsure:
        yield Message("as_good_but_unsure")


def _why_first(
    position: Position, advice: Advice, too_slow: Collection[Move], told: Collection[Move] = ()
) -> Iterator[Message]:
    """Say why not the top score, and for a swap or a pass why not the best play either."""
    best = advice.candidates[0]
    if is_winning_pass(position, best):  # which needs no other reason
        return
    if advice.hopes_for_error:
        yield Message("hopes_for_error")
    top = advice.top_scorer or max(advice.candidates, key=lambda c: c.move.score)
    rivals = [top] if top.move.score > best.move.score else []
    if best.move.kind != "play":
        plays = [c for c in (*advice.candidates, top) if c.move.kind == "play"]
        rivals = [*plays[:1], *rivals]
        if advice.top_scorer and not plays:  # a draft has not looked for the top score yet
            yield Message("no_play" if position.can_swap else "no_play_or_swap")
    if (unsure := best.instead_of) and unsure.move.start:
        name = named(position, unsure.move)
        yield Message("sure_goes_first", move=name, words=unsure.unsure, **name.params)
        told = {*told, unsure.move}
    for move, rival in {rival.move: rival for rival in rivals}.items():
        if move not in told:
            yield why_better(position, best, rival, move in too_slow)


def assumed_opponent(report: Report) -> Iterator[Message]:
    if report.opponent:
        yield Message(f"assumes_{report.opponent.level}")


def ordered_by(position: Position, candidates: Sequence[Candidate]) -> Message:
    """Say which figure orders the table."""
    first = candidates[0]
    if order_of(candidates) == "win_chance":
        key = "chance"
    elif first.final_lead(position) is not None:
        key = "lead"
    else:
        key = "points" if all(c.value == c.move.score for c in candidates) else "value"
    code = "ordered_but_sure" if first.instead_of else "ordered_by"
    return Message(code, key=Message(f"order_{key}"))


def warnings(report: Report, candidate: Candidate | None = None) -> Iterator[Message]:
    """Say what could go wrong with a move, or else the best. The reading's doubts are left out."""
    position, advice, doubts = report.reading.position, report.advice, report.reading.doubts
    chosen = candidate or advice.candidates[0]
    if chosen.unsure and advice.best_sure and not candidate:
        sure = describe(position, advice.best_sure.move)
        yield Message("may_reject_but_sure", words=chosen.unsure, move=sure)
    elif chosen.unsure:
        yield Message("may_reject", words=chosen.unsure)
    yield from _about_passes(position, advice, chosen)
    is_short = len(position.rack) < RACK_SIZE and position.in_bag > 0
    if is_short and all(doubt.kind != "rack" for doubt in doubts):
        yield Message("short_rack", count=len(position.rack))
    is_proof = advice.endgame and (advice.endgame.exact or advice.endgame.decided)
    if advice.endgame and is_proof and chosen == advice.candidates[0]:
        if doubts:
            yield Message("proof_needs_reading")
        if advice.endgame.unsure:
            yield Message("proof_needs_words", words=advice.endgame.unsure)


def _about_passes(position: Position, advice: Advice, chosen: Candidate) -> Iterator[Message]:
    """Warn only if this turn or the opponent's next could be the last pass."""
    if position.passes_left > 2:
        return
    is_play = chosen.move.kind == "play"
    if not is_play:
        limit, count = position.rules.pass_limit, position.passes + 1
        last, this = (Message(f"ordinal_{n}") for n in (limit, count))
        code = "last_pass" if position.ends_game(chosen.move) else "counted_pass"
        yield Message(code, last=last, this=this)
    # The count may hold swaps, and a player who is behind is kept from swapping by it.
    is_behind = position.scores is not None and position.scores[0] <= position.scores[1]
    is_kept_from_swap = (
        is_behind and chosen == advice.candidates[0] and _swap_tempts(position, advice)
    )
    if position.can_swap and (is_kept_from_swap or not is_play):
        yield Message("swap_assumed_to_count")


def _swap_tempts(position: Position, advice: Advice) -> bool:
    """Return whether a swap could rival the best move, if it did not count as a pass."""
    best, swap = advice.candidates[0], advice.best_swap
    if swap is None:
        return False
    equity = best.move.score + worth_of(position, best.kept)
    return equity - worth_of(position, swap.kept) < _TEMPTING


def endgame_lines(position: Position, endgame: Endgame) -> Iterator[str]:
    """Tell the opponent's rack, both players' moves, and how the game ends."""
    yield from endgame_opening(endgame)
    for turn in endgame_turns(position, endgame):
        yield say("endgame_row", **turn.params)
    yield endgame_outcome(endgame)


def endgame_opening(endgame: Endgame) -> list[Message]:
    holds = Message("opponent_holds", tiles=spell(endgame.opponent_rack))
    if endgame.decided and endgame.final_scores and not endgame.exact:
        mine, theirs = endgame.final_scores
        return [holds, Message("endgame_decided", wins=mine > theirs)]
    return [holds, Message("endgame_proven" if endgame.exact else "endgame_not_proven")]


def endgame_turns(position: Position, endgame: Endgame) -> Iterator[Message]:
    """Tell both players' moves, without the passes that follow the last play."""
    last = max((turn for turn, move in enumerate(endgame.line) if move.kind == "play"), default=0)
    for turn, move in enumerate(endgame.line[: last + 1]):
        player = Message("endgame_opponent" if turn % 2 else "endgame_me")
        yield Message("endgame_turn", player=player, move=describe(position, move))
        position = replace(position, board=position.board_with(move.placements))


def endgame_outcome(endgame: Endgame) -> Message:
    if endgame.final_scores is None:
        return Message("spread", gains=endgame.spread >= 0, points=abs(endgame.spread))
    mine, theirs = endgame.final_scores
    if mine == theirs:
        return Message("final_draw", mine=mine, theirs=theirs)
    return Message(
        "final_score", mine=mine, theirs=theirs, wins=mine > theirs, by=abs(mine - theirs)
    )


def unseen_line(position: Position) -> Message:
    """List the unseen tiles, as in "Tiles left (6): AA E NN ?"."""
    counts = Counter(position.unseen)
    groups = [spell([tile] * counts[tile]) for tile in position.tiles.alphabetical(counts)]
    return Message("unseen" if groups else "unseen_none", count=len(position.unseen), tiles=groups)


def holdings(advice: Advice) -> Iterator[Message]:
    """Say what the opponent's last move suggests about their rack."""
    guesses = [
        Message(
            "probably_holds" if held.chance > held.usual else "probably_lacks",
            tile=Message("a_blank") if held.tile == BLANK else held.tile,
            blank=held.tile == BLANK,
            chance=held.chance,
            usual=held.usual,
        )
        for held in advice.holdings
    ]
    if guesses:
        yield Message("last_move_suggests", guesses=guesses)


def doubt_lines(reading: Reading) -> Iterator[Message]:
    """List the doubts, and then say how to settle them."""
    if not reading.doubts:
        return
    yield Message("check_doubts")
    yield from (Message("doubt_item", doubt=d.message) for d in reading.doubts[:_MOST_DOUBTS])
    if more := len(reading.doubts[_MOST_DOUBTS:]):
        yield Message("more_doubts_blurred", count=more)
    ways = {}
    for doubt in reading.doubts:
        if doubt.kind in ("rack", "language"):
            ways[doubt.kind] = Message(f"settle_{doubt.kind}")
        elif doubt.kind != "last move" and "square" not in ways:
            shows = next(iter(doubt.alternatives), EMPTY)
            is_tile = doubt.kind == "letter" or shows not in BONUS_LABELS
            shows = "empty" if shows == EMPTY else shows if is_tile else BONUS_LABELS[shows]
            fix = f"{square_name(doubt.square)}={shows}" if doubt.square else Message("any_fix")
            ways["square"] = Message("settle_square", fix=fix)
    if ways:
        yield Message("settle_doubts", ways=list(ways.values()))


def unknown_words(report: Report, can_learn: bool) -> Iterator[Message]:
    if words := report.lacking_words:
        yield Message("board_words_to_learn" if can_learn else "board_words_unknown", words=words)


def proven_words(report: Report) -> Iterator[Message]:
    """Offer to learn the words that a screenshot proves, and name the bans that would go."""
    if words := report.proven_words:
        banned = [word for word in words if word in report.unknown_words]
        bans = Message("despite_bans", words=banned) if banned else ""
        language = report.reading.position.language
        yield Message("board_words_proven", words=words, bans=bans, language=language)
