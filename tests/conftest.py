import os
import signal
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A run in the background ignores Ctrl-C, and the commands that tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

ROOT = Path(__file__).resolve().parent.parent
# One cache for all runs, apart from the user's own, so that the engine is compiled once.
os.environ.setdefault("FEUDBOT_CACHE", str(ROOT / ".test_cache"))
# It outranks the system's other settings, and the commands that tests start inherit it.
os.environ["LANGUAGE"] = "en"
# Idle threads of these libraries spin, which takes time from the other tests of a parallel run.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")

FRONTS = ("cli", "service", "web")
LITTLE = 0.1  # seconds, as a budget counts them


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """In a parallel run a file stays together, as do all that share the phone app's build."""
    for item in items:
        is_app = item.path.parent.name == "app"
        item.add_marker(pytest.mark.xdist_group("app" if is_app else item.path.stem))
    items.sort(key=lambda item: item.path.parent.name != "app")  # the longest group starts first


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's own words or settings."""
    monkeypatch.setenv("FEUDBOT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_real_addresses(monkeypatch):
    """The official lists are on a loopback port that nothing can have, until a test moves them."""
    from feudbot.words import fetching

    monkeypatch.setenv("no_proxy", ",".join(["127.0.0.1", os.environ.get("no_proxy", "")]))
    for name in vars(fetching):
        if name.endswith("_URL"):
            monkeypatch.setattr(fetching, name, "http://127.0.0.1:0")


@pytest.fixture(autouse=True)
def little_thought(request, monkeypatch):
    """Where a front is the subject, no search in this process does more than `LITTLE` work."""
    if request.path.parent.name not in FRONTS or request.node.get_closest_marker("full_effort"):
        return
    from feudbot.coach import mistake_cards
    from feudbot.strategy.budget import Budget

    begin = Budget.__init__

    def capped(budget, *arguments):
        begin(budget, *arguments)
        if not budget.timed:
            budget.seconds = min(budget.seconds, LITTLE)

    monkeypatch.setattr(Budget, "__init__", capped)
    # On other deals, two such short looks would often disagree, and then no card is made.
    same_deals = replace(mistake_cards.SECOND_LOOK, seed=0)
    monkeypatch.setattr(mistake_cards, "SECOND_LOOK", same_deals)


@pytest.fixture(scope="session")
def shared():
    """Real screenshots and reference results, which may not be redistributed."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the real screenshots and reference results in ../shared")
    return folder
