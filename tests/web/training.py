"""Giving the coach something to ask, and answering its cards as a player does."""

import json
import time
from dataclasses import replace
from functools import cache

from playwright.sync_api import expect

from feudbot.coach.cards import Card, WordToFind
from feudbot.coach.studied import StudiedGame, StudiedTurn
from feudbot.coach.word_cards import word_card
from feudbot.service import storage
from scripts.ordinary_play import ordinary_game
from tests.games.examples import danish
from tests.stored import IDA, file_position

MARKUP = "<img src=x onerror=alert(1)>"
A_WEEK = 7 * 24 * 3600


@cache
def lost_positions():
    """Some turns in a row, and the end."""
    turns, game = ordinary_game(danish(), 2)
    last = replace(replace(game, player=0).position, scores=game.final_scores)
    return [*(turn.position for turn in turns[4:8]), last]


def lost_game():
    return [file_position(position) for position in lost_positions()][-1]["game"]


def put(*documents):
    with storage.writing() as whole:
        for document in documents:
            whole.of(IDA).put(document)


def put_words():
    """One with a gap, and then one that takes the whole rack."""
    short, long = WordToFind(tuple("QAT"), (0,)), WordToFind(tuple("RETAINS"), tuple(range(7)))
    put(word_card(short, "en", 1), word_card(long, "en", 2))


def put_progress(weeks_ago):
    def game(ago):
        then = int(time.time()) - ago * A_WEEK
        turns = (
            StudiedTurn(f"{ago} {at}", "", then, True, cost, kind, at < 1 if at < 2 else None, ())
            for at, (cost, kind) in enumerate([(0, None), (30, "seven"), (9, "leave")])
        )
        named = {"name": MARKUP, "result": "lost"}
        return StudiedGame(id=f"game-{ago}", language="da", turns=tuple(turns), **named)

    put(*map(game, weeks_ago))


def mistake_on(id):
    with storage.reading() as whole:
        return whole.of(IDA).get(Card, id).mistake


def visit(page, address="/train"):
    entry = json.dumps({"format": 1, "value": IDA})
    page.context.add_init_script(f"localStorage['feudbot.play.owner'] ??= {entry!r}")
    page.goto(address)


def card_on_show(page):
    """Wait for a card that has no answer yet, and give its id."""
    page.locator("#card[aria-busy=false] #give-up").wait_for()
    return page.locator("#card").get_attribute("data-card")


def judged(page, how):
    """The verdict is `right`, `wrong` or only `shown`."""
    expect(page.locator("#card-status")).to_have_class(how)


def give_up(page):
    id = card_on_show(page)
    page.locator("#give-up").click()
    judged(page, "shown")
    return id


def give_up_all(page):
    """Give the cards' ids."""
    ids = []
    while page.locator("#give-up, #finish").get_attribute("id") == "give-up":
        ids.append(give_up(page))
        page.locator("#next").click()
    return ids


def letters(page, part):
    return "".join(page.locator(f"#{part} .letter").all_inner_texts())
