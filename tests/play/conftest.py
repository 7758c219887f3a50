import pytest

from feudbot.play import computer


@pytest.fixture(autouse=True)
def brief_thought(monkeypatch):
    monkeypatch.setattr(computer, "PLAYING_EFFORT", 0.01)
    monkeypatch.setattr(computer, "TEACHING_EFFORT", 0.02)
