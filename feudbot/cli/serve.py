"""`feudbot serve`: the web page and its API."""

import io
import logging
import re
import sys

import click

from feudbot.cli import output, progress

USUAL_PORT = 8765


def _host_names(_ctx: click.Context, _option: click.Parameter, names: tuple[str, ...]) -> set[str]:
    from feudbot.web.guards import host_name

    for name in names:
        if not re.fullmatch(r"[\w.:-]+", host_name(name), re.ASCII):
            raise click.BadParameter(f"{name!r:.60} is not a host name, such as laptop.example.")
    return set(map(host_name, names))


@click.command(short_help="Serve the web page, for this computer or your phone.")
@click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    default=USUAL_PORT,
    metavar="N",
    help=f"The port, or 0 for any that is free.  [default: {USUAL_PORT}]",
)
@click.option("--lan", is_flag=True, help="Open it to the home network, and show a QR code.")
@click.option("--new-token", is_flag=True, help="Replace the secret in the link for --lan.")
@click.option(
    "--allow-host",
    "hosts",
    multiple=True,
    callback=_host_names,
    metavar="NAME",
    help="Also answer to this host name. Repeat it for more.",
)
def serve(port: int, lan: bool, new_token: bool, hosts: set[str]) -> None:
    """Serve the web page and its API, until Ctrl-C.

    Without --lan only this computer can reach it. With --lan so can a phone on the same network,
    through a link that carries a secret token.
    """
    progress.busy("Starting")
    from feudbot.service.warm_up import warm_up
    from feudbot.web import network, server
    from feudbot.web.guards import Access

    with server.listen(port, lan=lan) as listening:
        if new_token:
            network.token(renew=True)
            output.warn("The token is replaced, so old links and bookmarks no longer work.")
        token = network.token() if lan else None
        web = server.create_server(Access(token, {*hosts, *(network.own_names() if lan else ())}))
        warm_up()
        # A spinner that a request started would never stop.
        logging.getLogger("feudbot.progress").setLevel(logging.WARNING)
        tail = f":{listening.getsockname()[1]}/" + (f"?token={token}" if lan else "")
        _announce(f"http://{server.LOOPBACK}{tail}", network.addresses() if lan else None, tail)
        web.run([listening])


def _announce(here: str, addresses: list[str] | None, tail: str) -> None:
    if addresses is None:
        output.say(f"feudbot is at {here}")
        output.say("Only this computer can reach it: for your phone, run `feudbot serve --lan`.")
    else:
        _invite_phone([f"http://{address}{tail}" for address in addresses])
        output.say(f"On this computer: {here}")
    output.say("Press Ctrl-C to stop.")
    sys.stdout.flush()


def _invite_phone(links: list[str]) -> None:
    if not links:
        output.warn("This computer is on no network: join the phone's, and start again.")
        return
    import segno
    from rich.text import Text

    code = io.StringIO()
    segno.make_qr(links[0]).terminal(code, compact=True)
    output.show(Text(code.getvalue(), "bright_white on black", no_wrap=True))  # in any theme
    output.say(f"Scan this with a phone on the same network, and bookmark it: {links[0]}")
    for link in links[1:]:
        output.say(f"If that does not answer, try: {link}")
    output.say("Whoever has the link can use feudbot. --new-token replaces it.")
