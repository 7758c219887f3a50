import pytest

from feudbot.play import computer, teacher


@pytest.fixture(autouse=True)
def brief_thought(monkeypatch):
    monkeypatch.setattr(computer, "PLAYING_EFFORT", 0.01)
    monkeypatch.setattr(teacher, "EFFORT", 0.02)
