"""The layouts of the official lists, and which of their rows are words."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, dropwhile
from typing import NamedTuple

from feudbot.messages import Message
from feudbot.words.grammar import Grammar
from feudbot.words.official_tags import grammar_of

NAME = Message("fault_name")
ABBREVIATION = Message("fault_abbreviation")
PART = Message("fault_part")
NOT_OFFICIAL = Message("fault_unofficial")
OTHER_CLASS = Message("fault_word_class")
MALFORMED = Message("fault_malformed")
RO_NAME = "Retskrivningsordbogen"
TELLING_LINES = 200  # so many from the top tell the layout
_SEPARATORS = "\t;,|"  # a spreadsheet saves with the one that its country uses
_LONGEST_ROW = 5_000  # characters

Cells = list[str]

# The Danish abbreviations that are words: those written in lower case, with no full stop.
# DL, EA, FM and IT stand on a real board, and a player names CL. The others are reported to be
# written the same way in Retskrivningsordbogen, or are model-labelled so.
DANISH_ABBREVIATIONS = """
    ABC ABS AMBI AMU APV ATM ATP AUD BH BMI BMX BNI BNP BS CAD CAM CD CG CL CM CPU CV DAB DDT DG DJ
    DL DM DNA DTP DVD EA EDB EEG EFG EGU EKG ETB EUD EUX FM FX GMO GPS HD HDTV HF HG HH HHX HK HL HR
    HTX IT KCAL KG KGM KM LP LSD MB MBAR MEP MF MG ML MM MMS MPV MS MT NGO NLP PC PCB PR PVC SMS STX
    TB TV UHF USB VHF VM VUC VVS
""".split()  # noqa: SIM905


class ListRow(NamedTuple):
    """A row is one entry of a file, with the reason to drop it, if its format gives one."""

    text: str
    fault: str | None = None
    grammar: Grammar | None = None
    entry: str = ""  # the same for all the forms of one dictionary word
    lemma: str | None = None  # that word, where this row gives it


@dataclass(frozen=True)
class Layout:
    name: str
    languages: tuple[str, ...]
    fits: Callable[[list[Cells]], bool]  # asked of the first rows that are not empty
    rows: Callable[[Iterable[Cells]], Iterator[ListRow]]
    inflects: bool = True


_COR_PLAYABLE = frozenset(
    (
        "sb",
        "vb",
        "adj",
        "adv",
        "pron",
        "præp",
        "konj",
        "art",
        "talord",
        "udråbsord",
        "lydord",
        "formsubj",
        "infmærke",
    )
)
_ORDBANK_PLAYABLE = frozenset(
    ("subst", "verb", "adj", "adv", "det", "pron", "prep", "konj", "sbu", "interj", "inf-merke")
)
# The lists' names for what is no word.
_DROPPED = (
    dict.fromkeys(("prop", "egennavn"), NAME)
    | dict.fromkeys(("fork", "symbol", "symb", "romertal", "CLB"), ABBREVIATION)
    | dict.fromkeys(("præfiks", "suffiks", "pref", "sms", "flerord", "iflerord"), PART)
    | dict.fromkeys(("førsteled", "sidsteled"), PART)
    | {"unormert": NOT_OFFICIAL}
)
_RO_CLASS = re.compile(
    r"(sb|vb|adj|adv|pron|præp|konj|prop|fork)\..*|talord|udråbsord|lydord|artikel|egennavn|symbol"
    r"|præfiks|suffiks|førsteled|sidsteled|formelt subjekt|infinitiv.*"
)
_HOMOGRAPH = re.compile(r"^\d+\.\s*")
_PAST_YEAR = re.compile(r"(19|20)\d\d")  # a form that is still current has the year 4000


def _table(lines: Iterable[str], separator: str) -> Iterator[Cells]:
    """Without the empty rows and last columns that a spreadsheet adds."""
    for line in lines:
        cells = [cell.strip() for cell in _split(line[:_LONGEST_ROW], separator)]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield cells


def _split(line: str, separator: str) -> Cells:
    if '"' not in line:
        return line.split(separator)
    if separator == "\t":  # the lists' own files have quotes that open no cell
        return [re.sub(r'^\s*"(.*)"\s*$', r"\1", cell) for cell in line.split("\t")]
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _class_fault(tags: list[str], playable: frozenset[str] | None = None) -> str | None:
    for tag in tags:
        if tag in _DROPPED:
            return _DROPPED[tag]
    return None if playable is None or (tags and tags[0] in playable) else OTHER_CLASS


def _danish_fault(form: str, tags: list[str], playable: frozenset[str] | None = None) -> str | None:
    """Danish Wordfeud takes an abbreviation that is written in lower case, with no full stop."""
    if tags[:1] == ["fork"] and form.isalpha() and form.islower():
        return _class_fault(tags[1:])
    return _class_fault(tags, playable)


def _most(fits: Callable[[Cells], bool]) -> Callable[[list[Cells]], bool]:
    return lambda rows: 2 * sum(map(fits, rows)) >= len(rows)


def _is_cor_row(cells: Cells) -> bool:
    return len(cells) > 1 and cells[0].startswith("COR.")


def _cor_rows(rows: Iterable[Cells]) -> Iterator[ListRow]:
    for cells in rows:
        if len(cells) < 6 or not _is_cor_row(cells):
            yield ListRow(cells[0], MALFORMED)
            continue
        _, lemma, _, tag, form, status = cells[:6]
        # K marks the genitives, which the app takes. Older editions write 1 for both N and K.
        is_taken = status in ("N", "K", "1")
        fault = _danish_fault(form, tag.split("."), _COR_PLAYABLE) if is_taken else NOT_OFFICIAL
        yield ListRow(form, fault, grammar_of(tag), lemma, lemma)


def _is_ddo_row(cells: Cells) -> bool:
    """A spreadsheet may have given the two numbers decimals or thousands."""
    if len(cells) != 5 or not all(cells[:2]) or cells[0].isdigit() or cells[1].isdigit():
        return False
    return (cells[2] or "0")[0].isdigit() and not cells[3][:1].isdigit() and cells[4][0].isdigit()


def _ddo_rows(rows: Iterable[Cells]) -> Iterator[ListRow]:
    for cells in rows:
        fault = _class_fault([cells[3].rstrip(".")]) if _is_ddo_row(cells) else MALFORMED
        yield ListRow(cells[0], fault)


def _retskrivningsordbogen(columns: int) -> Layout:
    """Its headwords are `word;class`, and its full forms `headword;form;class`."""

    def is_row(cells: Cells) -> bool:
        has_class = len(cells) == columns and bool(_RO_CLASS.fullmatch(cells[-1]))
        return has_class and not cells[-2].isdigit()

    def fits(rows: list[Cells]) -> bool:  # other languages write "adj." too
        return _most(is_row)(rows) and any(row[-1].startswith(("sb.", "vb.")) for row in rows)

    def entries(rows: Iterable[Cells]) -> Iterator[ListRow]:
        for cells in dropwhile(lambda cells: not is_row(cells), rows):  # a title or a heading
            if len(cells) == columns:
                form = _HOMOGRAPH.sub("", cells[-2])
                yield ListRow(form, _danish_fault(form, cells[-1].split(".")[:1]))
            else:
                yield ListRow(cells[0], MALFORMED)

    return Layout(RO_NAME, ("da",), fits, entries, inflects=columns > 2)


def _is_ordbank_heading(cells: Cells) -> bool:
    return {"OPPSLAG", "TAG"} <= {cell.upper() for cell in cells}


def _ordbank_rows(rows: Iterable[Cells]) -> Iterator[ListRow]:
    rows = iter(rows)
    heading = [cell.upper() for cell in next(filter(_is_ordbank_heading, rows))]
    for cells in rows:
        row = dict(zip(heading, cells, strict=False))
        if "OPPSLAG" not in row or "TAG" not in row:
            yield ListRow(cells[0], MALFORMED)
        elif _PAST_YEAR.search(row.get("TILDATO", "")):
            yield ListRow(row["OPPSLAG"], NOT_OFFICIAL)
        else:
            form, tags = row["OPPSLAG"], [*row["TAG"].split(), row.get("NORMERING", "")]
            fault = _class_fault(tags, _ORDBANK_PLAYABLE)
            # The file has no lemmas, but an entry's first form is its dictionary form.
            lemma = form if row.get("BOY_NUMMER") == "1" else None
            yield ListRow(form, fault, grammar_of(row["TAG"]), row.get("LEMMA_ID", form), lemma)


def _is_nsf_row(cells: Cells) -> bool:
    """The 2012 edition has a word and its class. Later ones are plain lists."""
    fields = " ".join(cells).lower().split()
    return len(fields) == 2 and fields[1] in _ORDBANK_PLAYABLE


def _nsf_rows(rows: Iterable[Cells]) -> Iterator[ListRow]:
    for cells in dropwhile(lambda cells: not _is_nsf_row(cells), rows):  # a title or a heading
        yield ListRow(" ".join(cells).split()[0].lower())


COR = Layout("COR", ("da",), _most(_is_cor_row), _cor_rows)
DDO = Layout("DDO", ("da",), _most(_is_ddo_row), _ddo_rows)
ORDBANK = Layout(
    "Norsk Ordbank", ("nb", "nn"), lambda rows: any(map(_is_ordbank_heading, rows)), _ordbank_rows
)
NSF = Layout("NSF", ("nb", "nn"), _most(_is_nsf_row), _nsf_rows)
_LAYOUTS = (COR, ORDBANK, DDO, _retskrivningsordbogen(2), _retskrivningsordbogen(3), NSF)


def recognised(top: list[str], rest: Iterable[str]) -> tuple[Layout, Iterator[ListRow]] | None:
    """Return a file's layout and entries. For a plain list, return None and leave `rest` alone."""
    for separator in _SEPARATORS:
        first = list(_table(top[:TELLING_LINES], separator))
        for layout in _LAYOUTS:
            if first and layout.fits(first):
                return layout, layout.rows(_table(chain(top, rest), separator))
    return None
