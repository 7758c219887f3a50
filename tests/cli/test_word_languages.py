"""Without --language, a person hears about each of their languages, and a script about the last."""

import os
import subprocess
import sys

import pytest

from feudbot import words
from feudbot.cli import word_languages
from feudbot.service import settings
from feudbot.words import list_files
from tests.cli.running import answer, run, said


@pytest.fixture(autouse=True)
def played():
    settings.remember_language("da")
    settings.remember_language("en")


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(word_languages, "is_at_terminal", lambda: True)


def banned():
    return {code: set(own) for code in ("da", "en") if (own := words.own_words(code).banned)}


def test_the_latest_comes_first_and_own_words_count(home):
    words.allow("sv", ["hej"])
    settings.remember_language("nl")
    settings.remember_language("da")
    assert settings.used_languages() == ["da", "nl", "en", "sv"]


def test_a_script_gets_the_last_language_alone():
    assert "Danish" not in said("words", "check", "hus")
    assert said("words", "ban", "hus") == "Banned in English: HUS."


@pytest.mark.usefixtures("terminal")
@pytest.mark.parametrize("command", ["check hus", "define cat", "find h.s", "twos", "list"])
def test_questions_are_answered_for_each(command):
    asked = ("words", *command.split())
    assert said(*asked).index("English") < said(*asked).index("Danish")
    assert answer(*asked)["language"] == "en"
    assert "English" not in said(*asked, "-l", "da")


@pytest.mark.usefixtures("terminal")
def test_a_language_that_cannot_answer_does_not_silence_the_others():
    assert "English" not in said("words", "find", "bø.")
    assert run("words", "find", "b1").exit_code == 1
    list_files.imported_path("en").parent.mkdir(parents=True)
    list_files.imported_path("en").write_bytes(b"damaged")
    result = run("words", "check", "hus")
    assert result.stdout.startswith("HUS is valid in Danish") and "cannot be read" in result.stderr


@pytest.mark.usefixtures("terminal")
@pytest.mark.parametrize(
    ("reply", "language"), [("1", "en"), ("2", "da"), ("DA", "da"), ("yes\n3\ndanish", "da")]
)
def test_a_word_of_both_lists_is_asked_about(reply, language):
    assert "Ban HAT in which language?" in said("words", "ban", "hat", stdin=f"{reply}\n")
    assert banned() == {language: {"HAT"}}


@pytest.mark.usefixtures("terminal")
@pytest.mark.parametrize("stdin", ["\n", ""])
@pytest.mark.parametrize("command", ["ban hat", "ban hsuu", "allow hsuu", "allow hest"])
def test_no_answer_changes_nothing(command, stdin, home):
    result = run("words", *command.split(), stdin=stdin)
    assert (result.exit_code, result.stderr) == (1, "Nothing was changed.\n")
    assert not (home / "words").exists()


@pytest.mark.usefixtures("terminal")
def test_nothing_is_asked_where_only_one_can_be_meant():
    assert said("words", "ban", "kylling") == "Banned in Danish: KYLLING."
    assert said("words", "allow", "øøl") == "Allowed in Danish: ØØL."
    assert said("words", "undo", "kylling").endswith("in Danish: KYLLING.")
    assert said("words", "undo", "hat").startswith("Nothing to undo")
    assert "can never be played" in run("words", "ban", "e-mail").stderr


@pytest.mark.usefixtures("terminal")
def test_a_ban_that_is_repeated_does_not_move_on_to_another_language():
    words.ban("en", ["hat"])
    assert run("words", "ban", "hat").exit_code == 1
    assert banned() == {"en": {"HAT"}}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("piped", "language"), [(None, "da"), ("stdin", "en"), ("stdout", "en")])
def test_in_a_real_terminal(piped, language):
    keyboard, device = os.openpty()
    streams = {name: subprocess.PIPE if name == piped else device for name in ("stdin", "stdout")}
    os.write(keyboard, b"2\n")
    command = [sys.executable, "-m", "feudbot", "words", "ban", "hat"]
    try:
        subprocess.run(command, **streams, check=True, timeout=120)
    finally:
        os.close(keyboard)
        os.close(device)
    assert banned() == {language: {"HAT"}}
