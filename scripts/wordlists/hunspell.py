"""Every form that a Hunspell dictionary spells without compounding.

Hunspell's own `unmunch` knows neither numeric nor two-letter flags, nor a second level of suffixes.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

Flags = frozenset[str]
_FIELD = re.compile(r"\s+(?=[a-z]{2}:)|\t")


@dataclass(frozen=True)
class Headword:
    word: str
    flags: Flags
    fields: tuple[str, ...]  # such as `st:stem` and `po:noun`

    @property
    def stem(self) -> str:
        return next((field[3:] for field in self.fields if field.startswith("st:")), self.word)


@dataclass(frozen=True)
class Affix:
    flag: str
    label: str  # such as `+GENITIV`, where the source has one
    strip: str
    add: str
    flags: Flags
    condition: re.Pattern[str]
    combines: bool


class Form(NamedTuple):
    word: str
    flags: Flags
    affixes: tuple[Affix, ...] = ()


class Hunspell:
    def __init__(self, aff: list[str], dic: list[str]) -> None:
        rows = [line.split() for line in aff if line.strip() and not line.startswith("#")]
        self._settings = {row[0]: row[1] for row in rows if len(row) > 1}
        self._suffixes = self._affixes(rows, "SFX")
        self._prefixes = self._affixes(rows, "PFX")
        self.headwords = [self._headword(line) for line in dic[1:] if line[:1].strip()]
        self.forbidden = {
            head.word for head in self.headwords if self.has(head.flags, "FORBIDDENWORD")
        }

    def has(self, flags: Flags, setting: str) -> bool:
        return self._settings.get(setting) in flags

    def forms(self, head: Headword, prefixes: bool = True) -> list[Form]:
        """The headword and all that its flags make of it."""
        if self.has(head.flags, "FORBIDDENWORD") or self.has(head.flags, "ONLYINCOMPOUND"):
            return []
        once = self._suffixed(Form(head.word, head.flags))
        twice = [form for first in once for form in self._suffixed(first)]
        forms = [Form(head.word, head.flags), *once, *twice]
        if prefixes:
            forms += [prefixed for form in forms for prefixed in self._prefixed(form, head.flags)]
            # A prefix can bring suffixes of its own, as French units get their plural.
            for prefixed in self._prefixed(forms[0], head.flags):
                forms += self._suffixed(prefixed)
        return [
            form
            for form in forms
            if not self.has(form.flags, "NEEDAFFIX") and form.word not in self.forbidden
        ]

    def _suffixed(self, form: Form) -> list[Form]:
        return [
            Form(form.word.removesuffix(rule.strip) + rule.add, rule.flags, (*form.affixes, rule))
            for flag in form.flags
            for rule in self._suffixes.get(flag, ())
            if form.word.endswith(rule.strip) and rule.condition.search(form.word)
        ]

    def _prefixed(self, form: Form, head_flags: Flags) -> list[Form]:
        return [
            Form(rule.add + form.word.removeprefix(rule.strip), rule.flags, (*form.affixes, rule))
            for flag in head_flags | form.flags
            for rule in self._prefixes.get(flag, ())
            if rule.condition.match(form.word)
            and all(rule.combines and suffix.combines for suffix in form.affixes)
        ]

    def _flags(self, text: str) -> Flags:
        pattern = {"num": r"\d+", "long": ".."}.get(self._settings.get("FLAG", ""), ".")
        return frozenset(re.findall(pattern, text))

    def _headword(self, line: str) -> Headword:
        entry, *fields = _FIELD.split(line.strip())
        word, _, flags = entry.partition("/")
        return Headword(word, self._flags(flags), tuple(fields))

    def _affixes(self, rows: list[list[str]], kind: str) -> dict[str, list[Affix]]:
        affixes, combines = defaultdict(list), {}
        for _, flag, strip, added, *rest in (row for row in rows if row[0] == kind):
            if flag not in combines:  # a group's first line is its heading
                combines[flag] = strip == "Y"
                continue
            add, _, flags = added.partition("/")
            condition = (rest[0] if rest else ".").replace("-", r"\-")
            rule = Affix(
                flag,
                " ".join(rest[1:]),
                "" if strip == "0" else strip,
                "" if add == "0" else add,
                self._flags(flags),
                re.compile(f"{condition}$" if kind == "SFX" else condition),
                combines[flag],
            )
            # A form with a hyphen or an apostrophe is never playable.
            if not self.has(rule.flags, "ONLYINCOMPOUND") and not re.search("['’-]", add):
                affixes[flag].append(rule)
        return affixes
