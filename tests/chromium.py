"""The browser that the pages' tests drive."""

import os
import shutil

import pytest

# A whole Chromium builds a window for each visitor, which costs a second that the shell does not.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")


def find_chromium():
    if found := next(filter(None, map(shutil.which, _PROGRAMS)), None):
        return found
    give_up = pytest.fail if os.environ.get("FEUDBOT_REQUIRE_BROWSER") else pytest.skip
    return give_up("needs chromium-headless-shell or chromium on PATH")
