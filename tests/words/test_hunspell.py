from scripts.wordlists.hunspell import Hunspell

AFF = """\
FLAG num
NEEDAFFIX 8
FORBIDDENWORD 6
ONLYINCOMPOUND 36
SFX 1 Y 2
SFX 1 e er/2 e
SFX 1 0 er/2 [^e]
SFX 2 Y 1
SFX 2 0 s .
SFX 3 Y 1
SFX 3 0 e/36 .
PFX 4 Y 1
PFX 4 0 u .
"""
DIC = "5\nkage/1 st:kage\nbil/1,3,8\nbilers/6\nven/4,2\nled/36"


def test_flags_are_followed_for_two_levels():
    hunspell = Hunspell(AFF.splitlines(), DIC.splitlines())
    forms = {form.word for head in hunspell.headwords for form in hunspell.forms(head)}
    assert forms == {"kage", "kager", "kagers", "biler", "ven", "vens", "uven", "uvens"}


def test_a_prefix_brings_its_own_suffixes():
    aff = [*AFF.splitlines(), "PFX 5 Y 2", "PFX 5 0 0/2 .", "PFX 5 0 kilo/2 ."]
    hunspell = Hunspell(aff, ["1", "watt/5,8"])
    forms = {form.word for form in hunspell.forms(hunspell.headwords[0])}
    assert forms == {"watt", "watts", "kilowatt", "kilowatts"}
