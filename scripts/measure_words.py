"""The figures for the word lists in docs/measurements.md.

    python -m scripts.measure_words boards FOLDER        labelled screenshots, as *.json
    python -m scripts.measure_words overlap CODE JUDGE   a bundled list against another list
    python -m scripts.measure_words frequent [CODE ...]  what the lists lack of the commonest words
    python -m scripts.measure_words speed                time and memory
    python -m scripts.measure_words steps                importing files of COR's and Ordbank's size

Only bundled lists are measured.
"""

import json
import os
import random
import sys
import tempfile
import time
import tracemalloc
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import chain, cycle, islice, pairwise
from pathlib import Path

import feudbot
from feudbot import Position
from feudbot.rules import LANGUAGES, words_on
from feudbot.service.words import ListFile, import_file
from feudbot.steps import finish
from feudbot.words import Lexicon, import_list
from feudbot.words.spelling import spelling_of

_FREQUENT = 5000
_COR_ROWS = 540_000
_ORDBANK_ROWS = 1_150_000
_LARGE_LIST = 3_000_000


def _share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({part / max(whole, 1):.1%})"


def boards(folder: str) -> None:
    """Distinct words, as a game can be on several screenshots. Composed boards are not real."""
    seen: dict[str, set[str]] = defaultdict(set)
    for path in Path(folder).glob("*.json"):
        if "composed" not in path.name:
            position = Position.from_dict(json.loads(path.read_text(encoding="utf-8")))
            seen[position.language] |= {word for word, _ in words_on(position)}
    for language in LANGUAGES:
        lexicon, words = Lexicon.load(language), seen[language]
        sure, known = sum(map(lexicon.is_sure, lexicon)), sum(word in lexicon for word in words)
        print(f"{language}: sure {_share(sure, len(lexicon))}; knows {_share(known, len(words))}")


def overlap(language: str, judge_file: str) -> None:
    """Words of up to eight letters, which are nearly all that get played."""
    lexicon = Lexicon.load(language)
    ours = {word for word in lexicon if len(word) <= 8}
    theirs = {word for word in Lexicon.from_file(judge_file, language) if len(word) <= 8}
    sure = set(filter(lexicon.is_sure, ours))
    print("sure words that it has:", _share(len(sure & theirs), len(sure)))
    print("unsure words that it has:", _share(len((ours - sure) & theirs), len(ours - sure)))
    print("its words that we have:", _share(len(ours & theirs), len(theirs)))


def frequent(*languages: str) -> None:
    """wordfreq's commonest playable words, some of which are names, abbreviations or foreign."""
    from scripts.wordlists import evidence  # needs what `scripts.build_words` needs

    for language in languages or [code for code in LANGUAGES if code != "nn"]:
        lexicon, playable = Lexicon.load(language), spelling_of(language).playable
        ranked = dict.fromkeys(filter(None, map(playable, evidence.frequencies(language))))
        missing = [word for word in islice(ranked, _FREQUENT) if word not in lexicon]
        print(f"{language}: lacks {_share(len(missing), _FREQUENT)}:", *missing)


def _timed(what: str, work: Callable[[], object]) -> None:
    start = time.process_time()
    work()
    print(f"{what}: {time.process_time() - start:.3f} s of CPU time")


def speed() -> None:
    import resource  # not on Windows

    folder = Path(os.environ["FEUDBOT_HOME"])
    os.environ["FEUDBOT_CACHE"] = str(folder / "cache")
    for when in ("first", "later"):
        _timed(f"{when} opening of the Danish list", partial(Lexicon.load, "da"))
    danish_words, path = list(Lexicon.load("da")), folder / "words.txt"
    path.write_text("\n".join(danish_words), encoding="utf-8")
    _timed("the same words from a plain file", partial(Lexicon.from_file, path, "da"))
    chance = random.Random(0)
    with path.open("w", encoding="utf-8") as file:
        for _ in range(_LARGE_LIST):
            start = "".join(chance.choices("abdefghiklmnoprstuvyæøå", k=3))
            file.write(f"{start}{chance.choice(danish_words)[-12:].lower()}\n")
    _timed(f"importing {_LARGE_LIST:,} words", partial(import_list, path, "da"))
    large = Lexicon.load("da")
    position = Position.from_dict({"language": "da", "rack": "AEHKRS?", "board": ["." * 15] * 15})
    _timed(f"first moves with {large}", partial(feudbot.legal_moves, position, large))
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def steps() -> None:
    """The official layouts through the page's operation, as a phone's worker would take them."""
    _in_steps("COR", ListFile(language="da", data=_like_cor(), force=True))
    _in_steps("Ordbank", ListFile(language="nb", data=_like_ordbank(), force=True))


def _like_cor() -> bytes:
    words = [word.lower() for word in Lexicon.load("da")]
    forms = islice(chain(words, (f"{word}s" for word in words)), _COR_ROWS)
    return "".join(
        f"COR.{at}.110.01\t{form}\t\tsb.fk.sg.ubest\t{form}\tN\n" for at, form in enumerate(forms)
    ).encode()


def _like_ordbank() -> bytes:
    forms = islice(cycle(map(str.lower, Lexicon.load("nb"))), _ORDBANK_ROWS)
    heading = "LOPENR LEMMA_ID OPPSLAG TAG PARADIGME_ID BOY_NUMMER FRADATO TILDATO NORMERING\r\n"
    row = "{}\t{}\t{}\tsubst mask appell ent ub\t700\t{}\t1996.01.01\t4000\tnormert\r\n"
    rows = (row.format(at, at // 8, form, at % 8 + 1) for at, form in enumerate(forms))
    return "".join([heading.replace(" ", "\t"), *rows]).encode("cp1252")


def _in_steps(name: str, asked: ListFile) -> None:
    size = len(asked.data)
    moments = [time.process_time(), *(time.process_time() for _ in import_file(asked))]
    pauses = [after - before for before, after in pairwise([*moments, time.process_time()])]
    print(f"{name}, {size / 2**20:.0f} MB: {sum(pauses):.1f} s of CPU time")
    print(f"{len(pauses)} steps, the longest {max(pauses):.2f} s")
    tracemalloc.start()
    finish(import_file(asked))
    print(f"peak, with the file: {(tracemalloc.get_traced_memory()[1] + size) / 2**20:.0f} MB")
    tracemalloc.stop()


if __name__ == "__main__":
    jobs: list[Callable[..., None]] = [boards, overlap, frequent, speed, steps]
    chosen = [job for job in jobs if [job.__name__] == sys.argv[1:2]] or sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as home:
        os.environ["FEUDBOT_HOME"] = home
        chosen[0](*sys.argv[2:])
