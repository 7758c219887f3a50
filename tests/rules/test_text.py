import unicodedata

import pytest

from feudbot.rules.text import text_of

# The library's own judgement goes wrong on the Swedish and the Finnish ones.
SHORT = [
    "",
    "Ø",
    "ÆG\n",
    "øl",
    "PÅ\r\n",
    "JÄÄ\n",
    "VÄN\nVÄL\nBÄR\nÅHÅ\nLÄA\nGÖM\nÄLV\nNÅL\nTÖM\nHÖG\nKÖA\n",
    "# coding: cp1252\nSØ\n",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_short_files_read_as_they_were_written(encoding):
    assert [text_of(text.encode(encoding)) for text in SHORT] == SHORT


def test_utf_16_may_have_either_byte_order():
    assert (
        text_of("\ufeffØL".encode("utf-16-be")) == text_of("\ufeffØL".encode("utf-16-le")) == "ØL"
    )


def test_one_letter_far_down_decides_the_encoding():
    text = "hus\n" * 200_000 + "øl\n"
    assert text_of(text.encode("cp1252")) == text_of(text.encode()) == text


def test_accents_are_composed_and_nothing_else_changes():
    text = "Åse 👩\u200d🔬\xa0… Ã¦\r\n"
    assert text_of(unicodedata.normalize("NFD", text).encode()) == text


def test_bytes_that_fit_no_encoding_are_no_text():
    assert text_of("ÅR".encode("mac-roman")) is None
