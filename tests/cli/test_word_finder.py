import pytest

from feudbot import words
from tests.cli.running import answer, refusal, run, said


@pytest.fixture(autouse=True)
def few_words(tmp_path):
    listed = ["hus", "huse", "hest", "sut", "øl", "ål", "ar", "at"]
    listed += [f"b{a}{b}" for a in "aeiouy" for b in "dlmnr"]
    (tmp_path / "few.txt").write_text("\n".join(listed), encoding="utf-8")
    words.import_list(tmp_path / "few.txt", "da")


def test_the_table_has_the_best_first_and_blanks_in_lower_case():
    assert run("words", "find", "h*", "--rack", "us_").stdout.splitlines() == [
        "Danish: 2 words for H* from US?.",
        "    9  HUS",
        "    9  HUSe",
        "Lower case is a blank.",
    ]
    assert said("words", "find", "--rack", "zz") == "Danish: no words from ZZ."


def test_unsure_words_are_marked():
    words.reset_list("da")
    unsure = answer("words", "find", "b..")["unsure"]
    table = said("words", "find", "b..", "--all")
    assert unsure and [word[:-1] for word in table.split() if word[1:].endswith("!")] == unsure


def test_the_limit_says_how_many_more_and_json_has_none():
    assert said("words", "find", "b*").endswith("There are 10 more: add --all.")
    assert len(run("words", "find", "b*", "--all").stdout.splitlines()) == 31
    assert len(answer("words", "find", "b*")["words"]) == 30
    assert answer("words", "find", "--rack", "hus?", "-n", 2) == {
        "language": "da",
        "total": 3,
        "words": ["HUS", "HUSE"],
        "scores": [9, 9],
        "laid": ["HUS", "HUSe"],
        "unsure": [],
    }


def test_the_short_lists(monkeypatch):
    assert run("words", "twos").stdout == "Danish: 4 words of 2 tiles.\nAR  AT\nØL\nÅL\n"
    assert answer("words", "twos")["words"] == ["AR", "AT", "ØL", "ÅL"]
    monkeypatch.setenv("COLUMNS", "20")
    assert run("words", "threes").stdout.splitlines()[1:3] == [
        "BAD  BAL  BAM  BAN",
        "BAR  BED  BEL  BEM",
    ]


def test_a_star_that_the_shell_expanded_is_noticed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "in quotes" in refusal("words", "find", "few.txt", "home")
    assert "in quotes" in run("words", "find", "few.txt").stderr
    assert not run("words", "find", "..").stderr
    assert "--rack" in refusal("words", "find")
