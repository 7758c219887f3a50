"""Danish forms from Stavekontrolden, whose suffixes are grouped by class and mostly labelled."""

from collections.abc import Iterator

from feudbot.words.official import DANISH_ABBREVIATIONS
from scripts.wordlists import evidence
from scripts.wordlists.danish import VERBAL_NOUN, flag_classes, irregular_verbs, stavekontrolden
from scripts.wordlists.forms.analysis import Analysis, analysis
from scripts.wordlists.hunspell import Form, Headword

_PLURAL_ONLY = "74"  # such as "bøger", which the source does not tie to "bog"
# Model-labelled, since the sources give these words no class, or only a rarer one.
DANISH_NUMERALS = """
    nul to tre fire fem seks syv otte ni ti elleve tolv tretten fjorten femten seksten sytten atten
    nitten tyve tredive fyrre halvtreds tres halvfjerds firs halvfems hundrede tusind
""".split()  # noqa: SIM905
_ARTICLES = "de den det en et"
_INTERJECTIONS = """
    ah aha ak av bah brr bæ bæh bøh eja fy fyh goddag ha hallo hej hm hov hu hurra ih ja jah jep jo
    joh mæh nej næ næh nå nåh oh oho orv pst puh pyh pyt såh tja uf uh uha ups åh årh æh æv øh øv
"""
_PASSIVE = "22"
_FEATURES: dict[str, dict[str, tuple[str, ...]]] = {
    "verb": {
        "+NUTID": ("present",),
        "+DATID": ("past",),
        "+IMPERATIV": ("imperative",),
        "+PERF_PART": ("past_participle",),
        "+PRÆSENS_PART": ("present_participle",),
    },
    "adjective": {
        "+BESTEMT_ENTAL": ("neuter",),
        "+PLUR_BEK": ("inflected",),
        "+KOMPARATIV": ("comparative",),
        "+SUPERLATIV": ("superlative",),
        "+SUPERLATIV_PLURALIS": ("definite", "superlative"),
    },
}


def analyses() -> Iterator[Analysis]:
    heads, classes = stavekontrolden(), flag_classes()
    irregular = irregular_verbs()
    for head, forms in heads.items():
        if not head.word.islower():
            continue
        if head.stem != head.word:
            yield analysis(
                head.word, head.stem, "verb" if head.stem in irregular else None, "other"
            )
            continue
        own = {classes[flag] for flag in head.flags if flag in classes}
        own |= {"verb"} if head.word in irregular and not head.flags & classes.keys() else set()
        for word_class in sorted(own):
            yield from _paradigm(head, forms, word_class, classes)
        if not own:
            yield from (analysis(f.word, head.word, None, "genitive") for f in forms if f.affixes)


def small_classes() -> Iterator[Analysis]:
    for word_class, words in (
        ("abbreviation", [word.lower() for word in DANISH_ABBREVIATIONS]),
        ("numeral", DANISH_NUMERALS),
        ("article", _ARTICLES.split()),
        ("interjection", _INTERJECTIONS.split()),
    ):
        yield from (analysis(word, word, word_class) for word in words)


def _paradigm(
    head: Headword, forms: list[Form], word_class: str, classes: dict[str, str]
) -> Iterator[Analysis]:
    is_plural = word_class == "noun" and _PLURAL_ONLY in head.flags
    lemma = evidence.listed_forms("da").get(head.word, head.word) if is_plural else head.word
    plain: dict[str, tuple[str, ...]] = {head.word: ("plural",) if lemma != head.word else ()}
    ending_in_s = []
    for form in forms:
        if not form.affixes or classes.get(form.affixes[0].flag, word_class) != word_class:
            continue
        if form.affixes[0].flag == VERBAL_NOUN:
            yield analysis(form.word, lemma, word_class, "other")
        elif form.affixes[-1].add.endswith("s"):
            ending_in_s.append(form)
        else:
            plain.setdefault(form.word, _features(form, word_class))
    yield from (analysis(word, lemma, word_class, *features) for word, features in plain.items())
    for form in ending_in_s:
        base = plain.get(form.word[:-1], ("other",))
        if base == ("other",):
            yield analysis(form.word, lemma, word_class, "other")
            continue
        is_passive = form.affixes[-1].flag == _PASSIVE and base in ((), ("past",))
        yield analysis(form.word, lemma, word_class, *base, "passive" if is_passive else "genitive")


def _features(form: Form, word_class: str) -> tuple[str, ...]:
    label = form.affixes[-1].label
    if word_class != "noun":
        return _FEATURES[word_class].get(label, ("other",))
    if label.startswith("+PLUR"):  # the labels mix up the two plurals, but the ending tells
        return ("definite", "plural") if form.word.endswith(("ene", "rne")) else ("plural",)
    return ("definite",) if label == "+BESTEMT_ENTAL" else ("other",)
