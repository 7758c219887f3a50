import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from feudbot import paths


@pytest.fixture
def file(tmp_path):
    (tmp_path / "game.json").write_bytes(b"old")
    return tmp_path / "game.json"


@pytest.fixture
def refuse(monkeypatch):
    """refuse("win32", 2) makes the next two renames fail there. Gives the mock of `sleep`."""

    def refuse(platform, times, error=PermissionError):
        replace, refusals, clock = Path.replace, iter(range(times)), Mock()

        def replace_if_closed(draft, target):
            if next(refusals, None) is not None:
                raise error
            return replace(draft, target)

        monkeypatch.setattr(Path, "replace", replace_if_closed)
        monkeypatch.setattr(paths, "sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr(paths, "time", clock)
        return clock.sleep

    return refuse


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("times", [0, 3])
def test_windows_waits_until_the_file_is_closed(file, refuse, times):
    sleep = refuse("win32", times)
    paths.write_atomically(file, b"n", b"ew")
    assert contents(file.parent) == {"game.json": b"new"}
    assert sleep.call_count == times


def test_windows_gives_up_on_a_file_that_stays_open(file, refuse):
    sleep = refuse("win32", 1000)
    with pytest.raises(PermissionError):
        paths.write_atomically(file, b"new")
    assert contents(file.parent) == {"game.json": b"old"}
    assert 0.5 < sum(call.args[0] for call in sleep.call_args_list) < 2


@pytest.mark.parametrize(("platform", "error"), [("linux", PermissionError), ("win32", OSError)])
def test_other_failures_are_not_waited_out(file, refuse, platform, error):
    sleep = refuse(platform, 1, error)
    with pytest.raises(error):
        paths.write_atomically(file, b"new")
    assert contents(file.parent) == {"game.json": b"old"}
    sleep.assert_not_called()


@pytest.mark.skipif(sys.platform == "win32", reason="which has other permissions and links")
@pytest.mark.parametrize("mode", [0o640, 0o666])  # the usual umask would narrow the second
def test_a_file_that_the_user_names_keeps_its_link_and_its_permissions(file, tmp_path, mode):
    file.chmod(mode)
    (tmp_path / "link").symlink_to(file)
    paths.save_for_user(tmp_path / "link", b"new")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", mode)
    paths.save_for_user(fresh := tmp_path / ("x" * 250), b"")
    (usual := tmp_path / "usual").touch()
    assert fresh.stat().st_mode == usual.stat().st_mode
