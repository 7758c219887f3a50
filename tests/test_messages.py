"""Every message has a sentence in every catalogue, and no sentence is written anywhere else."""

import ast
import copy
import json
import pickle
import re
import tomllib
from collections import Counter
from pathlib import Path
from string import Formatter
from types import MappingProxyType

import msgspec
import numpy as np
import pytest

from feudbot import FeudbotError
from feudbot.messages import INTERFACE_LANGUAGES, Message, Voice, speaking, translate, translated
from feudbot.messages.catalogue import catalogue, page_labels
from feudbot.rules.reading import Doubt

PACKAGE = Path(__file__).resolve().parent.parent / "feudbot"
SOURCES = {
    path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for path in PACKAGE.rglob("*.py")
}
NODES = [(name, node) for name, tree in SOURCES.items() for node in ast.walk(tree)]
ENGLISH = catalogue("en")


def called(node):
    return isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2]


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def choices(code):
    """The expressions that `a if b else c` may come to."""
    return choices(code.body) + choices(code.orelse) if isinstance(code, ast.IfExp) else [code]


def uses():
    """Each `Message("code", …)` and `say("code", …)`: where, the code, and the parameters."""
    for name, node in NODES:
        if called(node) and ast.unparse(node.func) in ("Message", "say") and node.args:
            for code in choices(node.args[0]):
                if isinstance(code, ast.Constant):
                    yield f"{name}:{node.lineno}", code.value, {k.arg for k in node.keywords}


def test_no_catalogue_lacks_a_message_that_the_code_makes():
    lacking = [
        (where, code, language)
        for where, code, _ in uses()
        for language in INTERFACE_LANGUAGES
        if code not in catalogue(language)
    ]
    assert lacking == []


def test_every_field_of_every_wording_is_given():
    wanted = {}
    for language in INTERFACE_LANGUAGES:
        for key, template in catalogue(language).items():
            wanted.setdefault(key.partition("@")[0], set()).update(fields(template))
    lacking = [
        (where, code, wanted[code] - given)
        for where, code, given in uses()
        if None not in given and wanted.get(code, set()) - given
    ]
    assert lacking == []


@pytest.mark.parametrize("language", sorted(set(INTERFACE_LANGUAGES) - {"en"}))
def test_the_catalogues_have_the_same_codes_and_fields(language):
    other = catalogue(language)
    assert other.keys() ^ ENGLISH.keys() == set()
    assert [code for code in ENGLISH if fields(other[code]) != fields(ENGLISH[code])] == []


@pytest.mark.parametrize("language", INTERFACE_LANGUAGES)
def test_a_code_stands_once(language):
    files = (PACKAGE / "messages" / language).glob("*.toml")
    codes = Counter(code for f in files for code in tomllib.loads(f.read_text(encoding="utf-8")))
    assert [code for code, count in codes.items() if count > 1] == []


def shape(labels):
    if isinstance(labels, str):
        return fields(labels)
    items = labels.items() if isinstance(labels, dict) else enumerate(labels)
    return {key: shape(inner) for key, inner in items}


@pytest.mark.parametrize("language", sorted(set(INTERFACE_LANGUAGES) - {"en"}))
def test_the_pages_have_the_same_labels_in_every_language(language):
    assert shape(page_labels(language)) == shape(page_labels("en"))


def test_the_pages_use_no_label_that_the_catalogue_lacks():
    labels, lacking, seen = page_labels("en"), [], 0
    for script in (PACKAGE / "web" / "static").rglob("*.js"):
        text = script.read_text(encoding="utf-8")
        for imported in re.findall(r"import \{ (.*) \} from .*/labels.js", text):
            for topic, _, name in (part.partition(" as ") for part in imported.split(", ")):
                used = set(re.findall(rf"(?<![\w.#]){name or topic}\.(\w+)", text))
                known = labels["shared" if topic == "common" else topic]
                lacking += [(script.name, key) for key in used - known.keys()]
                seen += len(used)
    assert (lacking, seen > 100) == ([], True)


def test_every_code_is_used():
    """By its name, or by an f-string that begins as it does, such as f"bonus_{bonus}"."""
    texts = {node.value for _, node in NODES if isinstance(node, ast.Constant)}
    starts = tuple(
        node.values[0].value
        for _, node in NODES
        if isinstance(node, ast.JoinedStr)
        and isinstance(node.values[0], ast.Constant)
        and re.fullmatch(r"\w+_", node.values[0].value)
    )
    joints = {form for text in ENGLISH.values() for _, _, form, _ in Formatter().parse(text)}
    codes = {key.partition("@")[0] for key in ENGLISH} - texts - joints
    assert [code for code in codes if not code.startswith(starts)] == []


def test_no_error_or_doubt_is_given_a_sentence():
    built_in = {"ValueError", "TypeError", "IndexError", "AttributeError", "AssertionError"}
    written = [
        f"{name}:{node.lineno}"
        for name, node in NODES
        if (kind := called(node)) and re.search("Error$|^Doubt$|^BadParameter$", kind)
        for argument in node.args[kind == "Doubt" :][:1]
        if kind not in built_in and isinstance(argument, ast.Constant | ast.JoinedStr | ast.BinOp)
    ]
    assert written == []


@pytest.mark.parametrize("language", INTERFACE_LANGUAGES)
def test_only_the_terminal_names_a_flag(language):
    """Codes that only the command line uses stand in files of their own."""
    files = set((PACKAGE / "messages" / language).glob("*.toml"))
    shared = [file for file in files if not file.name.startswith("cli")]
    naming = [
        code
        for file in shared
        for code, text in tomllib.loads(file.read_text(encoding="utf-8")).items()
        if re.search(r"(?<!\w)--[a-z]", text) and not code.endswith("@terminal")
    ]
    assert naming == []


def test_a_message_is_its_english_sentence_until_it_is_translated():
    message = Message("shows_bonus", bonus=Message("bonus_T"))
    assert (message, message.code) == ("a triple word", "shows_bonus")
    with speaking(Voice("da")):
        assert translated(MappingProxyType({message: [message, "my own", 1]})) == {
            "tredobbelt ord": ["tredobbelt ord", "my own", 1]
        }
    assert translate(message) == "a triple word"


def test_structs_and_dataclasses_become_json_data_with_their_messages_translated():
    class Shown(msgspec.Struct):
        doubt: Doubt
        share: float

    shown = Shown(Doubt("square", Message("bonus_T"), (7, 7)), np.float64(0.5))
    with speaking(Voice("da")):
        data = json.loads(json.dumps(translated(shown)))
    assert (data["doubt"]["message"], data["doubt"]["square"]) == ("tredobbelt ord", [7, 7])
    assert data["share"] == 0.5


def test_a_message_survives_copying_and_another_process():
    error = FeudbotError(Message("about_file", file="{a}|#", what=Message("bonus_d")))
    for again in (copy.deepcopy(error), pickle.loads(pickle.dumps(error))):
        with speaking(Voice("da")):
            assert (again.code, translate(again.message)) == (
                "about_file",
                "{a}|#: dobbelt bogstav",
            )
    assert (FeudbotError("Mine.").code, FeudbotError("Mine.").message) == ("refused", "Mine.")


@pytest.mark.parametrize(
    ("template", "value", "english", "danish"),
    [
        ("{x}", ["A", "B", "C"], "A, B and C", "A, B og C"),
        ("{x:or}", ("A", "B"), "A or B", "A eller B"),
        ("{x:commas}", ["A", "B"], "A, B", "A, B"),
        ("{x:# tile|# tiles}", 1, "1 tile", "1 tile"),
        ("{x:# tile|# tiles}", 1200, "1,200 tiles", "1.200 tiles"),
        ("{x:is|are}", ["A", "B"], "are", "are"),
        ("{x:+.1f}", 1.25, "+1.2", "+1,2"),
        ("{x:%}", 0.995, ">99%", ">99\xa0%"),
        ("{x:%}", 0.004, "<1%", "<1\xa0%"),
        ("{x:%}", 1, "100%", "100\xa0%"),
        ("{x:capital}", Message("language_da"), "Danish", "Dansk"),
    ],
)
def test_the_formats(template, value, english, danish, monkeypatch):
    for language in INTERFACE_LANGUAGES:
        monkeypatch.setitem(catalogue(language), "example", template)
    with speaking(Voice("da")):
        message = Message("example", x=value)
        assert (message, translate(message)) == (english, danish)
