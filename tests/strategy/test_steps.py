"""Advice step by step. A clock that ticks at each look makes every step due."""

import inspect
import threading
from dataclasses import asdict, replace
from itertools import count, islice
from types import SimpleNamespace

import pytest

from feudbot import advise
from feudbot.rules import judge
from feudbot.strategy import drafts
from feudbot.strategy.advising import advice_steps
from feudbot.strategy.thinking import Thinking
from tests.strategy.games import position_when

BAGS = [range(40, 60), range(2, 3), range(1)]


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(drafts, "time", SimpleNamespace(monotonic=count().__next__))


def run(steps):
    shown = []
    while True:
        try:
            shown.append(next(steps))
        except StopIteration as end:
            return [best for best in shown if best], end.value


def test_advise_has_the_defaults_of_thinking():
    parameters = inspect.signature(advise).parameters
    assert {name: parameters[name].default for name in asdict(Thinking())} == asdict(Thinking())


@pytest.mark.parametrize("in_bag", BAGS)
@pytest.mark.parametrize("thinking", [Thinking(k=4, effort=0.2), Thinking("reply", k=25, n=900)])
def test_each_step_can_be_shown_and_changes_nothing(in_bag, thinking, request, monkeypatch):
    position, lexicon = position_when(lambda p: p.in_bag in in_bag)
    expected = advise(position, lexicon, **asdict(replace(thinking, threads=2)))
    request.getfixturevalue("hurried")
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("a thread was started"))
    shown, result = run(advice_steps(position, lexicon, replace(thinking, threads=1)))
    assert result == expected
    assert len(shown) >= (3 if thinking.strategy == "strong" else 1)
    for advice in shown:
        assert advice.strategy == thinking.strategy and 0 < len(advice.candidates) <= thinking.k
        for candidate in advice.candidates:
            move = candidate.move
            assert move.kind != "play" or move == judge(position, move.placements, lexicon)
            assert candidate.kept == position.leave_of(move)
            assert candidate.unsure == tuple(w for w in move.words if not lexicon.is_sure(w))


@pytest.mark.parametrize("in_bag", BAGS)
def test_closing_leaves_no_thread_and_the_callers_stop_alone(in_bag, hurried):
    position, lexicon = position_when(lambda p: p.in_bag in in_bag)
    before, stop = set(threading.enumerate()), threading.Event()
    steps = advice_steps(position, lexicon, Thinking(threads=3, seconds=3600), stop=stop)
    assert len(list(islice(steps, 5))) == 5
    steps.close()
    assert set(threading.enumerate()) <= before and not stop.is_set()


def test_only_the_drafts_that_are_shown_get_built(monkeypatch):
    clock, built = SimpleNamespace(now=0.0), []
    monkeypatch.setattr(drafts, "time", SimpleNamespace(monotonic=lambda: clock.now))

    def work():
        for number in range(1, 10):
            clock.now += 0.03
            yield lambda number=number: built.append(number) or number
        return "done"

    assert run(drafts.paced(work())) == ([1, 4, 7], "done")
    assert built == [1, 4, 7]
