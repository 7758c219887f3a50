"""Opening the page to the home network: this computer's addresses, and the secret token."""

import json
import re
import secrets
import socket
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr

from feudbot import paths

FORMAT = 1
_TOKEN_FILE = "token.json"
_VIRTUAL = re.compile(r"docker|^br-|bridge|veth|virbr|vmnet|vmware|vbox|virtual|^u?tun|^wg", re.I)


def token(*, renew: bool = False) -> str:
    """The same after a restart, so that a bookmark keeps working. Only its owner can read it."""
    if not renew and (stored := stored_token()):  # a lost one is replaced
        return stored
    new = secrets.token_urlsafe(16)
    text = json.dumps({"format": FORMAT, "token": new})
    paths.write_atomically(paths.home() / _TOKEN_FILE, f"{text}\n".encode())
    return new


def stored_token() -> str | None:
    """A running server asks at each request, so that a new token shuts old links out at once."""
    with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
        stored: str = json.loads((paths.home() / _TOKEN_FILE).read_bytes())["token"]
        if re.fullmatch(r"[\w-]{16,}", stored, re.ASCII):
            return stored
    return None


def addresses() -> list[str]:
    """Where a phone might reach this computer, the likeliest first. Nothing is sent to find out."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in (IPv4Address(found.ip) for found in adapter.ips if found.is_IPv4):
            if not (ip.is_loopback or ip.is_link_local):
                is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
                is_usual = str(ip).startswith("192.168.")
                ranked.append((is_virtual, not ip.is_private, not is_usual, ip))
    return [str(ip) for *_, ip in sorted(ranked)]


def own_names() -> set[str]:
    """What the home network calls this computer."""
    name = socket.gethostname().lower()
    return {name, f"{name.partition('.')[0]}.local"}
