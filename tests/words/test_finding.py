"""The finder is held to a plain one, which tries every word in every way."""

from collections import Counter
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feudbot import FeudbotError, Lexicon, words
from feudbot.rules.parsing import split_tiles

TILES = ["A", "C", "CH", "L", "LL", "Ñ", "O"]


def placings(pattern, word):
    """For each way that the word fits, the places of the tiles that the pattern does not give."""
    if not pattern:
        return [] if word else [()]
    if pattern[0] == "*":
        taken = range(len(word) + 1)
    else:
        taken = [1] if word and pattern[0] in (".", word[0]) else []
    free = pattern[0] in ".*"
    return [
        (*range(count * free), *(count + at for at in rest))
        for count in taken
        for rest in placings(pattern[1:], word[count:])
    ]


def plain_score(lexicon, word, pattern, rack):
    tiles = lexicon.tiles.split(word)
    if not (ways := placings(pattern, tiles)):
        return None
    if not rack:
        return lexicon.tiles.total(tiles)
    blanks = Counter(tiles[at] for at in ways[0]) - Counter(rack)
    if blanks.total() > rack.count("?"):
        return None
    bonus = 40 * (len(ways[0]) == len(rack) == 7)
    return lexicon.tiles.total(tiles) - lexicon.tiles.total(blanks.elements()) + bonus


@cache
def spanish():
    """Its words that a few tiles spell, and one of the greatest length."""
    real = Lexicon.load("es")
    few = [word for word in real if set(word) <= set("ACHLÑO")]
    return Lexicon.from_words([*few, "A" * 15], "es").changed(["LLOÑA", "OCHOCHA"], ["CAL", "OLLA"])


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from([*TILES, *"..****"]), min_size=1, max_size=5),
    st.lists(st.sampled_from([*TILES, *"AO??"]), max_size=8),
)
def test_it_finds_what_the_plain_finder_does(pattern, rack):
    lexicon = spanish()
    scores = {word: plain_score(lexicon, word, pattern, rack) for word in lexicon}
    finding = words.find(lexicon, " ".join(pattern), ",".join(rack))
    assert {f.word: f.score for f in finding.words} == {
        w: s for w, s in scores.items() if s is not None
    }
    assert [f.score for f in finding.words] == sorted(
        (f.score for f in finding.words), reverse=True
    )
    for found in finding.words:
        laid = split_tiles(found.laid)
        blanks = {at for at, tile in enumerate(laid) if tile.islower()}
        ways = placings(pattern, [tile.upper() for tile in laid])
        assert any(blanks <= set(way) for way in ways), "a blank lies on the board"
        assert found.score - lexicon.tiles.total(laid) in (0, 40)
    best = words.find(lexicon, " ".join(pattern), ",".join(rack), limit=3)
    assert (best.total, best.words) == (len(finding.words), finding.words[:3])


def test_a_whole_list_with_the_players_changes():
    listed = Lexicon.load("nb")
    unsure = next(word for word in listed if not listed.is_sure(word))
    lexicon = listed.changed(["HSU", unsure], ["HUS"])
    finding = words.find(lexicon, "*" * 100, limit=10)
    assert (finding.total, len(finding.words)) == (len(lexicon), 10)
    found = {f.word: f.sure for f in words.find(lexicon, "H..").words}
    assert found == {w: lexicon.is_sure(w) for w in lexicon if len(w) == 3 and w[0] == "H"}
    assert found["HSU"] and "HUS" not in found
    assert [words.find(each, unsure).words[0].sure for each in (listed, lexicon)] == [False, True]


def test_a_blank_scores_nothing_and_seven_tiles_earn_the_bonus():
    lexicon = Lexicon.from_words(["quiz", "zest", "retains", "zzz"], "en")
    assert words.find(lexicon, rack="qui_").words == [words.FoundWord("QUIZ", "QUIz", 13, True)]
    assert words.find(lexicon, "..z", "z?").words == [words.FoundWord("ZZZ", "ZzZ", 20, True)]
    assert words.find(lexicon, "z..", "z?").words == [words.FoundWord("ZZZ", "ZZz", 20, True)]
    assert words.find(lexicon, rack="nastier").words == [
        words.FoundWord("RETAINS", "RETAINS", 47, True)
    ]


def test_the_longest_pattern_and_the_ways_that_people_type():
    assert [f.word for f in words.find(spanish(), "*." * 15 + "*").words] == ["A" * 15]
    lexicon = Lexicon.from_words(["café", "blå", "ble"], "da")
    for pattern, word in [("…é", "CAFE"), ("??a\u030a", "BLÅ"), (" b _ e ", "BLE")]:
        assert [f.word for f in words.find(lexicon, pattern).words] == [word]


def test_a_spanish_pair_is_one_tile():
    lexicon = Lexicon.from_words(["ocho", "olla", "lola"], "es")
    assert [f.laid for f in words.find(lexicon, "...").words] == ["O[LL]A", "O[CH]O"]
    for rack, found in [("alol", "LOLA"), ("allo", "OLLA"), ("a[ll]o", "OLLA"), ("al,lo", "LOLA")]:
        assert [f.word for f in words.find(lexicon, rack=rack).words] == [found]
    assert not words.find(lexicon, rack="hoco").words


@pytest.mark.parametrize(
    ("language", "ordered"),
    [("da", "AB ZO ÆG ØL ÅS"), ("sv", "ÅS ÄG ÖL"), ("es", "CU CHE DE NO ÑU OS"), ("de", "ÄH BU")],
)
def test_short_words_follow_the_languages_alphabet(language, ordered):
    groups = words.short_words(Lexicon.from_words([*ordered.split(), "ABE"], language), 2)
    assert [[f.word for f in group] for group in groups] == [[word] for word in ordered.split()]


def test_a_list_without_such_words():
    for lexicon in (Lexicon.from_words([], "da"), Lexicon.from_words(["huse"], "da")):
        assert (words.short_words(lexicon, 2), words.find(lexicon, "a*", "b?", 5).words) == ([], [])


@pytest.mark.parametrize(
    ("pattern", "rack", "code"),
    [
        ("", " ", "find_nothing_asked"),
        ("h(s", "", "pattern_unknown"),
        ("[ab]", "", "pattern_unknown"),
        ("." * 16, "", "pattern_too_long"),
        ("", "a.", "rack_tile_unknown"),
        ("", "a" * 101, "find_text_too_long"),
    ],
)
def test_refusals(pattern, rack, code):
    with pytest.raises(FeudbotError) as refused:
        words.find(Lexicon.from_words(["hus"], "da"), pattern, rack)
    assert refused.value.code == code
