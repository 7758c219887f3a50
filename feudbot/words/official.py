"""The layouts of the official lists, and which of their rows are words."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from feudbot.messages import Message
from feudbot.words.table import Mark

NAME = Message("fault_name")
ABBREVIATION = Message("fault_abbreviation")
PART = Message("fault_part")
NOT_OFFICIAL = Message("fault_unofficial")
OTHER_CLASS = Message("fault_word_class")
MALFORMED = Message("fault_malformed")
TELLING_LINES = 200  # so many from the top tell the layout


class ListRow(NamedTuple):
    """One entry of a file, with the reason to drop it, if its format gives one."""

    text: str
    fault: str | None = None
    mark: Mark = Mark.SURE


@dataclass(frozen=True)
class Layout:
    name: str
    languages: tuple[str, ...]
    fits: Callable[[list[str]], bool]  # asked of the first lines that are not empty
    rows: Callable[[Iterable[str]], Iterator[ListRow]]


_COR_KEPT = frozenset(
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
_ORDBANK_KEPT = frozenset(
    ("subst", "verb", "adj", "adv", "det", "pron", "prep", "konj", "sbu", "interj", "inf-merke")
)
# The three lists' names for what is no word.
_DROPPED = (
    dict.fromkeys(("prop", "egennavn"), NAME)
    | dict.fromkeys(("fork", "symbol", "symb", "romertal", "CLB"), ABBREVIATION)
    | dict.fromkeys(("præfiks", "suffiks", "pref", "sms", "flerord", "iflerord"), PART)
    | dict.fromkeys(("førsteled", "sidsteled"), PART)
    | {"unormert": NOT_OFFICIAL}
)
_DDO_LINE = re.compile(r"[^\t]+\t[^\t]+\t\d*\t[^\t]*\t\d+\s*")


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("\t")]


def _class_fault(tags: list[str], kept: frozenset[str] | None = None) -> str | None:
    for tag in tags:
        if tag in _DROPPED:
            return _DROPPED[tag]
    return None if kept is None or (tags and tags[0] in kept) else OTHER_CLASS


def _most(lines: list[str], fits: Callable[[str], object]) -> bool:
    return 2 * sum(bool(fits(line)) for line in lines) >= len(lines)


def _cor_rows(lines: Iterable[str]) -> Iterator[ListRow]:
    for cells in map(_cells, lines):
        if len(cells) < 6 or not cells[0].startswith("COR."):
            yield ListRow(cells[0], MALFORMED)
            continue
        tags, form, status = cells[3].split("."), cells[4], cells[5]
        fault = _class_fault(tags, _COR_KEPT) if status in ("N", "K", "1") else NOT_OFFICIAL
        # Older editions write 1 for both N and K, and the K forms are genitives.
        generated = status == "K" or (status == "1" and "gen" in tags)
        yield ListRow(form, fault, Mark.UNOFFICIAL if generated else Mark.SURE)


def _ddo_rows(lines: Iterable[str]) -> Iterator[ListRow]:
    for line in lines:
        cells = _cells(line)
        fits = _DDO_LINE.fullmatch(line)
        yield ListRow(cells[0], _class_fault([cells[3].rstrip(".")]) if fits else MALFORMED)


def _is_ordbank_heading(line: str) -> bool:
    return {"OPPSLAG", "TAG"} <= set(_cells(line.upper()))


def _ordbank_rows(lines: Iterable[str]) -> Iterator[ListRow]:
    lines = iter(lines)
    heading = _cells(next(filter(_is_ordbank_heading, lines)).upper())
    for cells in map(_cells, lines):
        row = dict(zip(heading, cells, strict=False))
        if "OPPSLAG" not in row or "TAG" not in row:
            yield ListRow(cells[0], MALFORMED)
        else:
            tags = [*row["TAG"].split(), row.get("NORMERING", "")]
            yield ListRow(row["OPPSLAG"], _class_fault(tags, _ORDBANK_KEPT))


def _is_nsf_line(line: str) -> bool:
    """The 2012 edition has a word and its class. Later ones are plain lists."""
    fields = line.lower().split()
    return len(fields) == 2 and fields[1] in _ORDBANK_KEPT


def _nsf_rows(lines: Iterable[str]) -> Iterator[ListRow]:
    return (ListRow(line.split()[0].lower()) for line in lines)


COR = Layout("COR", ("da",), lambda lines: _most(lines, re.compile(r"COR\.\S+\t").match), _cor_rows)
DDO = Layout("DDO", ("da",), lambda lines: _most(lines, _DDO_LINE.fullmatch), _ddo_rows)
ORDBANK = Layout(
    "Norsk Ordbank", ("nb", "nn"), lambda lines: any(map(_is_ordbank_heading, lines)), _ordbank_rows
)
NSF = Layout("NSF", ("nb", "nn"), lambda lines: _most(lines, _is_nsf_line), _nsf_rows)


def layout_of(lines: list[str]) -> Layout | None:
    """None for a plain list."""
    first = lines[:TELLING_LINES]
    return next((known for known in (COR, ORDBANK, DDO, NSF) if first and known.fits(first)), None)
