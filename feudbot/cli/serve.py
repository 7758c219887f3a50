"""`feudbot serve`: the web page and its API."""

import gc
import io
import logging
import re
import sys

import click

from feudbot.cli import output, progress
from feudbot.messages import Message, say

USUAL_PORT = 8765
_USUAL_THRESHOLD = 700


def _host_names(_ctx: click.Context, _option: click.Parameter, names: tuple[str, ...]) -> set[str]:
    from feudbot.web.guards import host_name

    for name in names:
        if not re.fullmatch(r"[\w.:-]+", host_name(name), re.ASCII):
            raise click.BadParameter(say("not_a_host_name", name=name))
    return set(map(host_name, names))


@click.command()
@click.option("--port", type=click.IntRange(0, 65_535), default=USUAL_PORT, metavar="N")
@click.option("--lan", is_flag=True)
@click.option("--new-token", is_flag=True)
@click.option(
    "--allow-host", "hosts", multiple=True, callback=_host_names, metavar=Message("metavar_name")
)
def serve(port: int, lan: bool, new_token: bool, hosts: set[str]) -> None:
    progress.busy(Message("serve_starting"))
    from feudbot.engine import compile_kernels
    from feudbot.service.warm_up import warm_up
    from feudbot.web import network, server
    from feudbot.web.guards import LOOPBACK_NAMES, Access

    with server.listen(port, lan=lan) as listening:
        if new_token:
            network.token(renew=True)
            output.warn(Message("token_replaced"))
        # Without --lan, another name can only arrive through a proxy or a tunnel.
        token = network.token() if lan or hosts - LOOPBACK_NAMES else None
        access = Access(
            token,
            hosts | network.own_names() if lan else hosts,
            network.stored_token if token else None,
            trusts_loopback=not lan,
        )
        web = server.create_server(access)
        warm_up()
        compile_kernels()  # the endgame's too, so that no request waits for it
        # A command puts off collecting garbage, as it soon ends. A server must not.
        gc.collect()
        gc.freeze()
        gc.set_threshold(_USUAL_THRESHOLD)
        # A spinner that a request started would never stop.
        logging.getLogger("feudbot.progress").setLevel(logging.WARNING)
        tail = f":{listening.getsockname()[1]}/" + (f"?token={token}" if lan else "")
        _announce(
            f"http://{server.LOOPBACK}{tail}", network.addresses() if lan else None, tail, token
        )
        web.run([listening])


def _announce(here: str, addresses: list[str] | None, tail: str, token: str | None) -> None:
    if addresses is None:
        output.say(Message("serving_at", link=here))
        output.say(
            Message("serving_by_proxy", token=token) if token else Message("serving_locally")
        )
    else:
        _invite_phone([f"http://{address}{tail}" for address in addresses])
        output.say(Message("serving_here", link=here))
    output.say(Message("serving_until"))
    sys.stdout.flush()


def _invite_phone(links: list[str]) -> None:
    if not links:
        output.warn(Message("no_network"))
        return
    import segno
    from rich.text import Text

    code = io.StringIO()
    segno.make_qr(links[0]).terminal(code, compact=True)
    output.show(Text(code.getvalue(), "bright_white on black", no_wrap=True))  # in any theme
    output.say(Message("scan_link", link=links[0]))
    for link in links[1:]:
        output.say(Message("other_link", link=link))
    output.say(Message("link_is_key"))
