"""Getting a list's bytes from the web, within limits of time and size."""

import http.client
import io
import ssl
import time
import urllib.error
import urllib.request

import truststore

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.words import archives
from feudbot.words.cache import progress

MOST_SECONDS, SECONDS_OF_SILENCE = 900.0, 30.0
_REPORT_EVERY = 4 * 2**20  # bytes


def download(url: str) -> bytes:
    """Return the bytes at an address. A failure's message is only its cause, as a clause."""
    try:
        return _received(url)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise FeudbotError(_cause(error)) from None


def _received(url: str) -> bytes:
    if not url.lower().startswith(("https://", "http://")):
        raise FeudbotError(Message("download_not_http"))
    progress.info(Message("downloading_list"))
    request = urllib.request.Request(url, headers={"User-Agent": "feudbot"})
    deadline, data = time.monotonic() + MOST_SECONDS, io.BytesIO()
    # These are the system's certificates, since python.org's build for macOS comes with none.
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with urllib.request.urlopen(request, timeout=SECONDS_OF_SILENCE, context=trust) as response:
        promised = response.length or 0
        while max(promised, data.tell()) <= archives.MOST_BYTES:
            if not (chunk := response.read1(2**16)):
                if data.tell() < promised:
                    raise FeudbotError(Message("download_broke_off"))
                return data.getvalue()
            if time.monotonic() > deadline:
                raise TimeoutError
            _report(data.tell(), data.tell() + len(chunk), promised)
            data.write(chunk)
    raise FeudbotError(Message("download_too_large", megabytes=archives.MOST_BYTES // 2**20))


def _report(before: int, after: int, promised: int) -> None:
    if after // _REPORT_EVERY > before // _REPORT_EVERY:
        code = "downloading_list_share" if promised else "downloading_list_megabytes"
        progress.info(Message(code, done=after // 2**20, total=promised // 2**20))


def _cause(error: Exception) -> str:
    if isinstance(error, urllib.error.HTTPError):
        return Message("download_refused", status=error.code)
    reason = error.reason if isinstance(error, urllib.error.URLError) else error
    if isinstance(reason, TimeoutError):
        return Message("download_too_slow")
    if isinstance(reason, ssl.SSLCertVerificationError):
        return Message("download_untrusted")
    if isinstance(reason, http.client.HTTPException):
        return Message("download_broke_off")
    return str(getattr(reason, "strerror", None) or reason)
