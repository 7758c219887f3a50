"""The one sentence beside a move, the safest move, and that the page's sentences are plain."""

import re
from dataclasses import replace
from functools import cache

import pytest

from feudbot.messages import INTERFACE_LANGUAGES, Message, Voice, speaking, translate
from feudbot.messages.catalogue import catalogue
from feudbot.render.forms import report_json
from feudbot.render.json.threats import threats_json
from feudbot.render.sentences.gist import gist, safest_note
from feudbot.render.sentences.leave import bad_traits
from feudbot.review.consult import WordChoice, consult, consult_steps
from feudbot.review.safest import safest
from feudbot.review.squares import square_steps
from feudbot.rules import Move
from feudbot.rules.reading import Reading
from feudbot.steps import finish
from feudbot.strategy.advice import Candidate, Endgame
from feudbot.strategy.thinking import Thinking
from tests.plain import with_unseen
from tests.render.examples import POSITION, SAFE, candidate, report
from tests.render.test_trade import OPENED, TOP, valued
from tests.strategy.games import positions_of

QUICK = Thinking(k=5, n=30, threads=1, effort=0.01)
OTHER = candidate("I9", "ÅT")
AT_K15 = (((14, 10), 0.4),)
LAST_TILES = with_unseen(POSITION, "NZ")


def final(best, *others, of=POSITION, **advice):
    top = max((best, *others), key=lambda c: c.move.score)
    return report(best, *others, of=of, top_scorer=top, **advice)


def codes(message):
    """The codes of a message and of all its parts, in the order of its parameters."""
    if isinstance(message, list):
        return [code for part in message for code in codes(part)]
    if not isinstance(message, Message):
        return []
    return [message.code, *codes(list(message.params.values()))]


def best_gist(*candidates, **more):
    return gist(final(*candidates, **more), candidates[0])


@pytest.mark.parametrize(
    ("top", "expected"),
    [
        (valued(TOP, reply=40, risk=OPENED, landings=AT_K15), ["gist_top", "gist_opens_for"]),
        (valued(TOP, kept=-30, later=-10), ["gist_top", "gist_spends_tile"]),
        (valued(TOP, kept=-12, later=-20), ["gist_top", "gist_later_turns", "gist_spends_tile"]),
        (valued(TOP, kept=-23.3), ["gist_top_close", "gist_spends_tile"]),
        (valued(TOP, win_chance=0.5), ["gist_top", "gist_chance_falls"]),
        (valued(TOP, win_chance=0.595), ["gist_top_by_a_hair"]),
        (valued(TOP, kept=-22, unsure=TOP.move.words), ["gist_top_unsure", "gist_the_word"]),
    ],
)
def test_the_best_move_says_why_not_the_top_score(top, expected):
    said = best_gist(valued(SAFE, win_chance=top.win_chance and 0.6), top)
    assert [code for code in codes(said) if code.startswith("gist")] == expected
    assert (said.params["word"], said.params["points"]) == (TOP.move.word, 33)


def test_a_best_move_with_the_top_score_names_its_risk_and_the_words_that_were_allowed():
    assert best_gist(valued(TOP), valued(SAFE)).params["merit"].code == "gist_keeps_blank"
    assert best_gist(valued(SAFE)).code == "gist_most"
    assert "gist_opens_for" in codes(best_gist(valued(TOP, risk=OPENED), valued(SAFE)))
    limited = replace(final(TOP), few_words=True)
    assert "gist_scores_most_allowed" in codes(gist(limited, TOP))


def test_a_swap_or_a_pass_says_why_no_play_is_better():
    swap, passing = Candidate(Move.swap("KØ"), 20, leave_value=20), Candidate(Move.passing(), 0)
    assert best_gist(swap, valued(SAFE, kept=-10)).code == "gist_top"
    assert best_gist(swap).code == "gist_no_play"
    won = replace(passing, win_chance=1.0)
    assert best_gist(won, SAFE, of=replace(POSITION, passes=2)).code == "gist_pass_wins"


@pytest.mark.parametrize(
    ("exact", "decided", "scores", "expected"),
    [
        (True, True, (230, 191), "gist_proven_win"),
        (True, True, (191, 230), "gist_proven_loss"),
        (False, True, (230, 191), "gist_decided"),
        (False, False, (230, 191), "gist_likely"),
        (False, False, (200, 200), "gist_draw"),
        (True, False, None, "gist_spread"),
        (False, False, None, "gist_spread_likely"),
    ],
)
def test_an_endgame_gives_its_outcome_and_why_not_the_top_score(exact, decided, scores, expected):
    endgame = Endgame(14, exact, (SAFE.move,), ("N", "Z"), scores, decided=decided)
    said = best_gist(valued(SAFE), valued(TOP, later=-40), of=LAST_TILES, endgame=endgame)
    assert (said.params["outcome"].code, said.params["why"].code) == (expected, "gist_top")
    [flaw] = said.params["why"].params["flaws"]
    assert (flaw.code, flaw.params["points"]) == ("gist_ends_worse", 40 - 33 + SAFE.move.score)


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (valued(TOP, reply=40), ["gist_trade", "gist_gain_points", "gist_allows_more"]),
        (valued(SAFE, kept=5, later=-15), ["gist_trade", "gist_gain_kept", "gist_later_turns"]),
        (valued(SAFE, reply=15), ["gist_worse", "gist_allows_more"]),
        (valued(SAFE, kept=30, unsure=("SÅR",)), ["gist_ahead_if_accepted"]),
    ],
)
def test_another_move_says_what_it_gains_and_loses(other, expected):
    best = valued(replace(OTHER, move=replace(OTHER.move, score=SAFE.move.score)))
    said = gist(final(best, other), other)
    assert [code for code in codes(said) if code.startswith("gist")] == expected


def test_every_flaw_of_the_full_sentences_has_a_short_form():
    flaws = [code for code in catalogue("en") if re.match("later_|wins_less_|allows_", code)]
    assert len(flaws) > 15
    assert [code for code in flaws if f"gist_{code}" not in catalogue("en")] == []


@pytest.mark.parametrize(
    ("other", "is_safest"),
    [
        ({"reply": 22, "later": -12}, True),
        ({"reply": 29, "later": -2}, False),  # hardly safer
        ({"reply": 27, "later": -12.5}, False),  # too dear for what it spares
        ({"reply": 10, "later": -35}, False),  # too dear in all
        ({"reply": 22, "later": -12, "win_chance": 0.5}, False),
        ({"reply": 22, "later": -12, "unsure": ("SÅT",)}, False),
    ],
)
def test_the_safest_move_gives_less_away_at_a_fair_price(other, is_safest):
    best = valued(SAFE, reply=30, win_chance=0.6)
    alike = replace(OTHER, move=replace(OTHER.move, score=SAFE.move.score))
    other = valued(alike, **{"win_chance": 0.58} | other)
    advised = final(best, other)
    chosen = safest(POSITION, advised.advice)
    assert chosen == (other if is_safest else best)
    expected = ["safest_for", "safest_spares", "safest_costs"] if is_safest else ["safest_is_best"]
    assert codes(safest_note(advised, chosen)) == expected


def test_the_safest_move_has_sure_words_whatever_that_costs():
    best, sure = valued(TOP, unsure=("SÅRET",)), valued(SAFE)
    advised = final(best, best_sure=sure)
    assert safest(POSITION, advised.advice) == sure
    assert codes(safest_note(advised, sure)) == ["safest_for", "safest_sure", "safest_costs"]
    assert safest(POSITION, final(best).advice) is None


def test_a_draft_claims_nothing_about_the_top_score():
    steps = consult_steps(Reading(positions_of(0)[4]), WordChoice(), QUICK)
    draft = report_json(next(filter(None, steps)))
    steps.close()
    assert (draft["safest"], draft["safest_note"]) == (None, None)
    assert all(row["gist"]["code"].startswith("gist_draft") for row in draft["candidates"])


@cache
def reports():
    """Half of the racks have a blank, unless both are on the board already."""
    found = []
    for number, position in enumerate(positions_of(0) + positions_of(1)[::2]):
        if number % 2 and "?" in position.unseen and position.in_bag:
            position = replace(position, rack=("?", *position.rack[1:]))
        found.append(consult(Reading(position), thinking=QUICK, moves=["pass"]))
    return found


def messages_in(data):
    if isinstance(data, dict):
        return messages_in([value for key, value in data.items() if key != "params"])
    if isinstance(data, list):
        return [message for item in data for message in messages_in(item)]
    return [data] if isinstance(data, Message) else []


def test_every_final_answer_has_a_top_scorer_and_a_safest_move_with_sure_words():
    for data in map(report_json, reports()):
        best, top, safe = data["candidates"][0], data["top_scorer"], data["safest"]
        assert top["score"] >= max(row["score"] for row in data["candidates"])
        assert (safe["unsure"], bool(data["safest_note"])) == ([], True)
        if top["score"] > best["score"]:
            assert top["word"] in best["gist"]["message"]
            assert str(top["score"]) in best["gist"]["message"]


@pytest.mark.parametrize("language", INTERFACE_LANGUAGES)
def test_a_gist_fits_in_two_lines(language):
    for data in map(report_json, reports()):
        rows = [*data["candidates"], *data["yours"], data["top_scorer"], data["safest"]]
        for note in (data["safest_note"], *(row["gist"] for row in rows)):
            with speaking(Voice(language, "page")):
                said = translate(note["message"])
            assert len(said) <= 100, said
            assert "(" not in said


@cache
def threats():
    found = []
    for advised in reports()[::3]:
        if risk := advised.advice.top_scorer.risk:
            steps = square_steps(advised.reading, risk.square, WordChoice(), QUICK, block=True)
            found.append(threats_json(finish(steps)))
    return found


@pytest.mark.parametrize("language", INTERFACE_LANGUAGES)
def test_the_page_is_told_no_decimal_and_no_blank_as_a_small_letter(language):
    messages = messages_in([*map(report_json, reports()), *threats()])
    small_letter = r"\b(?:[A-ZÆØÅ]{2,}[a-zæøå]|[a-zæøå]+[A-ZÆØÅ])"
    assert threats()
    assert any(re.search(small_letter, message) for message in messages)  # in the library's voice
    with speaking(Voice(language, "page")):
        said = list(map(translate, messages))
    faults = rf"\d[.,]\d|\b0 points? (behind|better|less|more|dårligere|bedre|m)|{small_letter}"
    assert [sentence for sentence in said if re.search(faults, sentence)] == []


def test_a_gist_never_blames_a_leave_for_a_fault_that_the_best_moves_has_too():
    blamed = 0
    for advised in reports():
        position, best = advised.reading.position, advised.advice.candidates[0]
        for other in (*advised.advice.candidates[1:], advised.advice.top_scorer):
            flaws = gist(advised, other).params.get("flaws", []) if other != best else []
            faults = {flaw.params["fault"] for flaw in flaws if flaw.code == "gist_leaves"}
            assert not faults.intersection(bad_traits(position, best.kept))
            blamed += len(faults)
    assert blamed
