"""`--paste` of a file copied in a file manager, with stand-ins for the desktop's programs."""

import json
import shutil
import sys
from types import SimpleNamespace
from urllib.parse import quote

import pytest
from PIL import Image, ImageGrab

from tests.cli.running import SCREENSHOT, answer, label, refusal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are scripts")

# It answers by its last argument, which is the type that is asked for, or the AppleScript.
PROGRAM = """\
#!{python}
import json, sys
offers = json.loads({offers!r})
wanted = [text for kind, text in offers.items() if kind in sys.argv[-1]]
sys.stdout.buffer.write(wanted[0].encode()) if wanted else sys.exit("not available")
"""
DESKTOPS = {"wl-paste": "WAYLAND_DISPLAY", "xclip": "DISPLAY", "osascript": None}


@pytest.fixture
def copy(tmp_path, monkeypatch):
    def offer(program, offers, picture=None):
        script = tmp_path / program
        script.write_text(PROGRAM.format(python=sys.executable, offers=json.dumps(offers)), "utf-8")
        script.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        for variable in filter(None, DESKTOPS.values()):
            monkeypatch.delenv(variable, raising=False)
        if DESKTOPS[program]:
            monkeypatch.setenv(DESKTOPS[program], "stand-in")
        platform = "linux" if DESKTOPS[program] else "darwin"
        monkeypatch.setattr("feudbot.cli.clipboard.sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: picture)

    return offer


@pytest.fixture
def file(tmp_path):
    return shutil.copy(SCREENSHOT, tmp_path / "Skærmbillede #1, 100%25.png")


def is_read():
    return answer("read", "--paste")["position"]["board"] == label().to_dict()["board"]


@pytest.mark.parametrize("program", ["wl-paste", "xclip"])
@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("text/uri-list", "# copied\r\nfile://{}\r\n"),
        ("text/uri-list", "file:///gone.png\nfile://localhost{}"),
        ("x-special/gnome-copied-files", "copy\nfile://{}"),
    ],
)
def test_a_copied_file_on_linux(copy, file, program, kind, text):
    copy(program, {kind: text.format(quote(str(file)))})
    assert is_read()


def test_on_a_mac_the_file_wins_over_its_icon(copy, file):
    copy("osascript", {"furl": f"{file}\n"}, picture=Image.new("RGB", (512, 512), "white"))
    assert is_read()


@pytest.mark.parametrize(
    ("program", "offers"),
    [
        ("osascript", {"furl": "\n"}),
        ("xclip", {}),
        ("wl-paste", {"text/uri-list": "https://example.com/game.png"}),
        ("wl-paste", {"text/uri-list": "file:///deleted%00again.png"}),
    ],
)
def test_without_a_file_the_picture_is_taken(copy, program, offers):
    copy(program, offers, picture=Image.open(SCREENSHOT))
    assert is_read()
    copy(program, offers)
    assert "no picture on the clipboard" in refusal("--paste")


def test_xclip_serves_on_wayland_too(copy, file, monkeypatch):
    copy("xclip", {"text/uri-list": file.as_uri()})
    monkeypatch.setenv("WAYLAND_DISPLAY", "stand-in")
    assert is_read()
