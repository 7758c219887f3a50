"""`feudbot owners`: who has games here, and the link that gives them to a browser."""

import time

import click

from feudbot.cli import options, output
from feudbot.cli.serve import USUAL_PORT
from feudbot.messages import Message, say
from feudbot.render.text import printable
from feudbot.store import TERMINAL

_MOST_NAMED = 3  # games


@click.command()
@click.option("--link", "label", metavar=Message("metavar_owner"))
@click.option("--port", type=click.IntRange(1, 65_535), default=USUAL_PORT, metavar="N")
@options.as_json
def owners(label: str | None, port: int, as_json: bool) -> None:
    if label is None:
        _list(as_json)
    else:
        _link(label, port, as_json)


def _list(as_json: bool) -> None:
    from rich.table import Table
    from rich.text import Text

    from feudbot.service import transfers

    found = transfers.summaries()
    if as_json:
        output.say_json({"owners": found})
        return
    headings = map(
        say, ("games_owner", "games_day", "owners_filed", "owners_puzzles", "stats_games")
    )
    table = Table(*headings, box=None, header_style="dim", pad_edge=False)
    for each in found:
        day = time.strftime("%Y-%m-%d", time.localtime(each.saved)) if each.saved else "-"
        names = each.games[:_MOST_NAMED]
        if more := len(each.games) - len(names):
            names.append(say("places_more", count=more))
        cells = (
            each.owner,
            day,
            str(each.wordfeud_games),
            str(each.puzzles),
            ", ".join(names) or "-",
        )
        table.add_row(*(Text(printable(cell)) for cell in cells))
    output.show(table)
    output.say(Message("owners_hint"))


def _link(label: str, port: int, as_json: bool) -> None:
    """A browser that has lost its id has lost its token too, so the links carry any token."""
    from feudbot.service import transfers
    from feudbot.web import network

    transfer, token = transfers.recovery_code(label), network.stored_token()
    hosts = ["127.0.0.1", *network.addresses()] if token else ["127.0.0.1"]
    query = f"?token={token}" if token else ""
    links = [f"http://{host}:{port}/play{query}#code={transfer.code}" for host in hosts]
    if as_json:
        output.say_json({"code": transfer.code, "minutes": transfer.minutes, "links": links})
        return
    output.say(Message("owners_link", minutes=transfer.minutes))
    if label.strip().lower() != TERMINAL:
        output.say(Message("owners_link_moves"))
    for link in links:
        output.say(f"  {link}")
    output.say(Message("owners_code", code=transfer.code))
