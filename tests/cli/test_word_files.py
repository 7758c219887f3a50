"""The player's word files, after an editor or a crash has been at them."""

import pytest

from tests.cli.running import answer, label, refusal, said, saved


@pytest.fixture
def banned(home):
    (folder := home / "words" / "da").mkdir(parents=True)
    return folder / "banned.txt"


def test_a_line_that_spells_no_word_is_named_with_the_advice_and_the_list(banned, tmp_path):
    banned.write_text("hus\ne-mail\n", encoding="utf-8")
    asked = "best", saved(tmp_path, label()), "--strategy", "equity"
    advice = answer(*asked)
    [note] = (n["message"] for n in advice["coded_notes"] if n["code"] == "own_lines_no_words")
    assert advice["candidates"]
    assert answer("words", "list")["notes"] == [note]
    assert "2 ('e-mail')" in said(*asked)
    assert "2 ('e-mail')" in said("words", "list")


def test_a_damaged_file_does_not_hand_a_typed_game_to_another_language(banned, tmp_path):
    banned.write_bytes(bytes(64))
    position = label().to_dict()
    game = "\n".join([*position["board"], position["rack"]])
    (path := tmp_path / "game.txt").write_text(game, encoding="utf-8")
    assert answer("read", path)["position"]["language"] == "da"
    assert str(banned) in refusal("best", path)
