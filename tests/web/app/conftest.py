"""The phone app, built once, in a subfolder of a plain static server."""

import os
import shutil
from contextlib import contextmanager
from functools import partial

import click
import pytest

from scripts.app_driver import install, launch
from scripts.build_app import archives
from scripts.build_app.site import site
from scripts.build_app.tools import check_tools
from scripts.static_host import hosted
from tests.chromium import find_chromium
from tests.web.conftest import PATIENCE

FOLDER = "some/where/"


@pytest.fixture(scope="session")
def files():
    try:
        check_tools()
    except click.ClickException as error:
        (pytest.fail if os.environ.get("FEUDBOT_REQUIRE_BROWSER") else pytest.skip)(error.message)
    return site({})


@pytest.fixture
def host(files, tmp_path):
    """A server that stays up, with the app at `host.app` and its files in `host.folder`."""
    archives.to_folder(files, tmp_path / "site" / FOLDER)
    with hosted(tmp_path / "site") as host:
        host.app, host.folder = f"{host.address}/{FOLDER}", tmp_path / "site" / FOLDER
        yield host


@pytest.fixture(scope="session")
def opened(browser):
    """`with opened(profile) as context`. A page's error fails it, as does another host."""
    chromium = find_chromium()

    @contextmanager
    def opened(profile, **options):
        faults, own = [], ("http://127.0.0.1:", "blob:", "data:")
        with launch(browser.browser_type, chromium, profile, **options) as context:
            context.set_default_timeout(PATIENCE * 1000)
            context.on("weberror", lambda fault: faults.append(fault.error))
            context.on("request", lambda to: to.url.startswith(own) or faults.append(to.url))
            yield context
        assert not faults

    return opened


@pytest.fixture(scope="session")
def installed(files, opened, tmp_path_factory):
    """A profile that has the app, and its address, where the server has been stopped."""
    folder = tmp_path_factory.mktemp("app")
    archives.to_folder(files, folder / "site" / FOLDER)
    with hosted(folder / "site") as host, opened(folder / "profile") as context:
        install(context.new_page(), address := f"{host.address}/{FOLDER}")
    return folder / "profile", address


@pytest.fixture(scope="session")
def new_phone(installed, opened, tmp_path_factory):
    """`phone = new_phone()` has the app. Each `with phone() as page` starts its browser anew."""
    original, address = installed

    @contextmanager
    def start(profile):
        with opened(profile, base_url=address) as context:
            page = context.new_page()
            page.goto(address)
            yield page

    def new_phone():
        profile = tmp_path_factory.mktemp("phone") / "profile"
        return partial(start, shutil.copytree(original, profile, symlinks=True))

    return new_phone


@pytest.fixture
def open_offline(new_phone):
    return new_phone()


@pytest.fixture
def offline(open_offline):
    with open_offline() as page:
        yield page
