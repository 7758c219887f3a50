"""A phone's heap never shrinks, so a word list's index must go as soon as its job is done."""

import gc
import json
from types import SimpleNamespace

import pytest

from feudbot import Lexicon, legal_moves
from feudbot.engine import indexes
from feudbot.phone.jobs import Job
from feudbot.rules import square_name
from tests.strategy.games import positions_of


@pytest.fixture
def lexicons():
    """Counts those that are alive, while nothing collects cycles."""
    gc.collect()
    gc.disable()
    yield lambda: sum(type(thing) is Lexicon for thing in gc.get_objects())
    gc.enable()


def work(route, query, body):
    job = Job(f"POST /api/{route}", json.dumps([query, body]), "en")
    while "draft" in (reply := json.loads(job.step())):
        pass
    assert "answer" in reply


@pytest.mark.parametrize("route", ["best", "threats"])
@pytest.mark.parametrize("in_bag", [range(30, 50), range(1, 8), range(1)], ids=str)
def test_no_word_list_outlives_its_job(lexicons, route, in_bag):
    position = next(p for p in positions_of(0) if p.in_bag in in_bag).to_dict()
    empty = square_name((0, position["board"][0].index(".")))
    query = {"square": empty} if route == "threats" else {}
    work(route, query, position)  # compiling leaves cycles of its own
    gc.collect()
    before = lexicons()
    work(route, query, position)
    assert lexicons() == before


def test_a_phone_frees_the_index_that_only_garbage_holds(lexicons, monkeypatch):
    position, cycle = positions_of(0)[0], [Lexicon.load("da")]
    cycle.append(cycle)
    legal_moves(position, cycle[0])
    following, before = Lexicon.load("da"), lexicons()
    del cycle
    monkeypatch.setattr(indexes, "paths", SimpleNamespace(IN_BROWSER=True))
    monkeypatch.setattr(indexes, "_held", {})
    legal_moves(position, following)
    assert lexicons() < before
