"""When cards come back, and which of them a day gets."""

from collections import Counter
from datetime import date, timedelta
from itertools import count

from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from feudbot.coach.cards import CardHeading
from feudbot.coach.plan import A_DAY, daily_plan, game_plan
from feudbot.coach.schedule import due_day

DAY = date(2027, 3, 14)
IDS = count()


def day(number):
    return DAY + timedelta(days=number)


def card(kind="leave", *, due=None, last=None, source="game-a", cost=20, made=0, word=None):
    due, last = (None if number is None else day(number) for number in (due, last))
    last = last or (due and due - timedelta(days=1))
    id = f"{next(IDS):06}"
    words = (word or id,)
    return CardHeading(id, "da", None, source, made, words, kind, cost, True, due, last, last, True)


def asked(cards):
    return list(daily_plan(cards, DAY, lambda _: True).cards)


def test_a_wrong_answer_comes_back_tomorrow_and_right_ones_ever_later():
    assert due_day({}) is None
    assert due_day({DAY: False}) == day(1)
    answers, waits = {DAY: True}, []
    for _ in range(4):
        due = due_day(answers)
        waits.append((due - max(answers)).days)
        answers[due] = True
    assert 1 < waits[0] < waits[1] < waits[2] < waits[3]


@given(st.dictionaries(st.dates(date(2020, 1, 1), date(2040, 1, 1)), st.booleans(), min_size=1))
def test_no_card_is_due_again_on_the_day_of_its_answer(answers):
    assert due_day(answers) > max(answers)


def test_a_missed_month_brings_an_ordinary_day_with_the_longest_overdue_first():
    cards = [card(kind, due=-late) for late in range(30) for kind in ("leave", None) * 50]
    plan = daily_plan(cards, DAY, lambda _: True)
    assert Counter(each.kind for each in plan.cards) == A_DAY
    assert ({each.due for each in plan.cards}, plan.minutes) == ({day(-29)}, 5)


def test_what_was_answered_today_takes_its_place_and_does_not_return():
    done, waiting = [card(due=1, last=0) for _ in range(3)], [card(due=0) for _ in range(5)]
    assert asked(done + waiting) == waiting[:1]


def test_one_new_mistake_of_my_own_gets_past_the_old_cards():
    old, mild, worst = [card(due=-3) for _ in range(9)], card(cost=12), card(cost=40)
    assert asked([*old, mild, card(source=None, cost=90), worst]) == [worst, *old[:3]]


def test_new_cards_are_the_latest_days_and_of_many_kinds():
    sevens = [card("seven", cost=cost, made=10**6) for cost in (60, 50, 40)]
    leave, older = card(cost=11, made=10**6), card("swap", cost=99)
    assert asked([older, leave, *sevens]) == [sevens[0], leave, *sevens[1:]]


def test_a_card_that_may_not_be_asked_leaves_its_place_to_another():
    cards = [card(due=0) for _ in range(6)]
    assert list(daily_plan(cards, DAY, lambda each: each != cards[0]).cards) == cards[1:5]


def test_a_game_gives_all_its_due_cards_with_the_worst_first():
    cards = [card(cost=cost) for cost in range(10, 17)]
    plan = game_plan([*cards, card(due=2)], DAY, lambda _: True)
    assert (list(plan.cards), plan.wants_self_played) == (cards[::-1], False)


def test_the_useful_words_get_a_place_among_old_cards_and_the_words_that_i_missed():
    missed, useful = ([card(None, source=source) for _ in range(9)] for source in ("game-a", None))
    old = [card(None, due=0) for _ in range(9)]
    assert asked(missed + useful) == [missed[0], useful[0], *missed[1:3], *useful[1:5]]
    assert asked(missed + useful + old) == [missed[0], useful[0], *old[:6]]


def test_two_self_played_positions_a_day_are_new():
    def wants(*cards):
        return daily_plan(cards, DAY, lambda _: True).wants_self_played

    assert wants(card(source=None, due=0), card(source=None, due=0), card(source=None))
    assert not wants(card(source=None, due=2, last=0), card(source=None))
    assert not wants(*(card() for _ in range(4)))


def test_answering_a_card_leaves_the_rest_of_the_day_as_it_was():
    kinds = "seven", "seven", "leave", "leave", "swap", "points", "points"
    cards = [card(kind, cost=70 - at) for at, kind in enumerate(kinds)]
    left = asked(cards)
    while left:
        first = left.pop(0)
        cards[cards.index(first)] = structs.replace(first, due=day(1), first=DAY, last=DAY)
        assert asked(cards) == left


def test_a_missed_word_is_not_asked_on_the_day_that_its_position_shows_it():
    position, word = card(word="HUS"), card(None, word="HUS")
    assert asked([position, word]) == [position]
    assert asked([structs.replace(position, due=day(1), last=DAY), word]) == []
    assert asked([structs.replace(position, due=day(1)), word]) == [word]
