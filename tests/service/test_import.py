"""Importing a word list in steps."""

import pytest

from feudbot import Lexicon, steps
from feudbot.service import words
from feudbot.steps import finish
from feudbot.words import importing, lines

WORDS = ["blåbær", "hus", "søer", "æble", "øl", "åen"]


def cor(forms):
    return "".join(f"COR.{at}.1\t{w}\t\tsb.fk\t{w}\tN\n" for at, w in enumerate(forms)).encode()


def importing_steps(data):
    return words.import_file(words.ListFile(language="da", data=data, force=True))


def test_a_list_of_real_size_comes_in_many_steps():
    forms = [word.lower() for word in Lexicon.load("da")]
    wanted, count = Lexicon.load("da").fingerprint, 0
    work = importing_steps(cor(forms + forms[:200_000]))
    with pytest.raises(StopIteration) as end:
        while True:
            count += next(work) is None
    report = end.value.value
    assert (report["kept"], report["dropped"]) == (len(forms), {"already in the list": 200_000})
    assert (Lexicon.load("da").fingerprint, count > 1) == (wanted, True)


def test_a_list_with_warnings_is_imported_only_by_force():
    bundled = Lexicon.load("da").fingerprint
    report = finish(words.import_file(words.ListFile(language="da", data=cor(WORDS))))
    assert report["warnings"] and not report["imported"]
    assert Lexicon.load("da").fingerprint == bundled
    assert finish(importing_steps(cor(WORDS)))["imported"]
    assert len(Lexicon.load("da")) == len(WORDS)


def test_one_that_is_called_off_at_any_step_leaves_the_old_list(monkeypatch):
    monkeypatch.setattr(steps, "STEP_SECONDS", 0)
    monkeypatch.setattr(importing, "_BATCH", 2)
    finish(importing_steps(b"kat\n"))
    seen = [list(Lexicon.load("da")) for _ in importing_steps(cor(WORDS))]
    assert len(seen) > len(WORDS)
    assert (seen, len(Lexicon.load("da"))) == ([["KAT"]] * len(seen), 6)
    assert [words.reset(words.WhichList(language="da"))["changed"] for _ in "12"] == [True, False]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("heading", "line"), [("", "{}\r"), ("# mine\r\nantal;ord\r\n", "7;{}\r\n")]
)
def test_batches_change_no_result(monkeypatch, encoding, heading, line):
    monkeypatch.setattr(lines, "_BATCH_CHARACTERS", 12)
    text = heading + "".join(map(line.format, [*WORDS, "Ribe"] * 40))
    report = finish(importing_steps(text.encode(encoding)))
    assert sorted(map(str.lower, Lexicon.load("da"))) == sorted(WORDS)
    assert report["dropped"] == {"already in the list": 234, "a name or an acronym": 40}
