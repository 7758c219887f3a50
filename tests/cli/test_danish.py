"""A Danish player gets Danish everywhere, and a script gets the same whatever the system speaks."""

import ctypes
import json
import plistlib
import re
from types import SimpleNamespace

import click
import pytest

from feudbot.cli import main, voice
from feudbot.cli.help import worded
from feudbot.messages import INTERFACE_LANGUAGES, Voice, speaking
from feudbot.messages.catalogue import catalogue
from tests.cli.running import SCREENSHOT, answer, refusal, run, said, saved, start
from tests.games.examples import FIRST, SECOND, THIRD

QUICK = ("--strategy", "reply", "-n", 10, "--threads", 1)
ENGLISH = re.compile(
    r"(?<![\w`'/|[=-])(the|and|of|is|you|your|with|that|not|are|it|points|tiles?|across|down|"
    r"rack|score|words?|moves?|best|board|game|usage|options|error|default)(?![\w|/=-])",
    re.IGNORECASE,
)


def english_in(text):
    """Apart from commands to be typed, and tiles, which are in capitals."""
    text = re.sub(r"(feudbot|main)( [a-z-]+)+|^  [a-z-]+  |'[^' ]+'", "", text, flags=re.MULTILINE)
    return [word for word in ENGLISH.findall(text) if not word.isupper()]


def commands(command=main, path=()):
    yield path
    for name, below in getattr(command, "commands", {}).items():
        yield from commands(below, (*path, name))


@pytest.fixture
def system(monkeypatch):
    def set_to(**variables):
        for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
            monkeypatch.setenv(name, variables.get(name, ""))

    return set_to


@pytest.fixture
def games(tmp_path, monkeypatch, system):
    """A folder with a game, a list and a bad file in it, on a Danish computer."""
    system(LANG="da_DK.UTF-8")
    monkeypatch.chdir(tmp_path)
    for name, position in {"a.txt": FIRST, "b.txt": SECOND, "c.txt": THIRD}.items():
        saved(tmp_path, position, name)
    (tmp_path / "bad.png").write_bytes(b"junk")
    (tmp_path / "list.lst").write_text("hus\nkat\nx1\nHund\n", encoding="utf-8")
    return tmp_path


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "da_DK.UTF-8"}, "da"),
        ({"LANG": "da"}, "da"),
        ({"LANG": "dav_KE"}, "en"),
        ({"LANG": "sv_SE.UTF-8"}, "en"),
        ({"LANG": "da_DK", "LC_MESSAGES": "C"}, "en"),
        ({"LC_MESSAGES": "en_GB", "LC_ALL": "da_DK"}, "da"),
        ({"LC_ALL": "da_DK", "LANGUAGE": "en_GB:da"}, "en"),
        ({"LANG": "fo_FO", "LANGUAGE": "fo:da:en"}, "da"),
    ],
)
def test_the_variables_count_in_gettexts_order(system, variables, language):
    system(**variables)
    assert voice.system_language() == language


@pytest.mark.parametrize(("identifier", "language"), [(0x406, "da"), (0x41D, "en"), (0, "en")])
def test_windows_is_asked_for_its_own_language(system, monkeypatch, identifier, language):
    system()
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: identifier)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(voice, "sys", SimpleNamespace(platform="win32"))
    assert voice.system_language() == language


def test_a_mac_without_the_variables_has_its_preferences(system, monkeypatch, tmp_path):
    system()
    monkeypatch.setattr(voice, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    assert voice.system_language() == "en"
    file = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    file.parent.mkdir(parents=True)
    file.write_bytes(plistlib.dumps({"AppleLanguages": ["da-DK", "en"]}, fmt=plistlib.FMT_BINARY))
    assert voice.system_language() == "da"
    system(LANG="en_US.UTF-8")
    assert voice.system_language() == "en"


@pytest.mark.parametrize(
    "line",
    [
        "--ui da x.png",
        "--ui=DA x.png",
        "x.png --ui da",
        "--ui da read x.png",
        "read x.png --ui da",
        "--ui en read --ui=da x.png",
        "words --ui da learn x.png",
        "words learn -lda x.png --ui da",
    ],
)
def test_ui_may_stand_anywhere(line):
    assert refusal(*line.split()) == "Filen x.png findes ikke. Tjek navnet og mappen."


def test_ui_outranks_the_system_and_takes_only_its_languages(games):
    assert refusal("x.png", "--ui", "en").startswith("There is no file")
    assert refusal("read", "--", "--ui=en").startswith("Filen --ui=en findes ikke")
    for line in ("--ui sv read a.txt", "a.txt --ui sv", "--ui", "read a.txt --ui"):
        result = run(*line.split())
        assert (result.exit_code, "'--ui'" in result.stderr) == (2, True)


@pytest.mark.parametrize("path", list(commands()), ids=" ".join)
def test_help_is_danish_and_offers_ui(path):
    shown = run(*path, "--help", "--ui", "da").stdout
    assert shown.startswith("Brug: ")
    assert "--ui [da|en]" in shown
    assert english_in(shown) == []


@pytest.mark.parametrize("language", INTERFACE_LANGUAGES)
def test_every_command_and_option_has_help_and_no_help_is_left_over(language, monkeypatch):
    helps = [code for code in catalogue(language) if code.startswith("help_")]
    for code in helps:
        monkeypatch.setitem(catalogue(language), code, code)

    def texts(command):
        yield from (command.help, *filter(None, [command.short_help]))
        yield from (p.help for p in command.params if isinstance(p, click.Option))
        for below in getattr(command, "commands", {}).values():
            yield from texts(below)

    with speaking(Voice(language, "terminal")):
        assert set(texts(worded(main))) == set(helps)


@pytest.mark.parametrize(
    "line",
    [
        "bset x",
        "best",
        "x.png -k 0",
        "x.png -k a",
        "x.png --sed 1",
        "x.png --rack",
        "x.png --json=1",
        "x.png -l xx",
        "x.png --scores 1",
        "arena",
        "words reset da da",
        "play --stats --new",
    ],
)
def test_wrong_usage_is_told_in_danish(games, line):
    result = run(*line.split())
    assert (result.exit_code, "Fejl: " in result.stderr) == (2, True)
    assert english_in(result.stderr) == []
    assert not re.search("Missing|Invalid|Did you|such|requires|valid", result.stderr)


PRACTICE = "hjælp,tip,se H8,usete,prøv H8 vandret XX,bland,bræt,hvad,tillad ZZZ,pas,stryg,opgiv"


@pytest.mark.parametrize(
    "lines",
    [
        [(SCREENSHOT, *QUICK), (".", *QUICK, "--without", "HUS,ZZZ"), ("bad.png",)],
        [("moves", "b.txt"), ("batch", "a.txt", "bad.png", SCREENSHOT, "--labels", *QUICK)],
        [("analyze", ".", SCREENSHOT, *QUICK), ("watch", "none"), ("batch", "none", "--out", ".")],
        ["arena strong greedy --games 2 --effort 0.001"],
        ["words check hus zzz", "words define hus", "words allow zzz", "words ban hus"],
        ["words list", "words undo hus", "words learn c.txt -l da", "words dismiss da"],
        ["words import list.lst -l da", "words list", "words reset da"],
        [
            f"play --new --seed 3 --flexible --open-rack <{PRACTICE}",
            "play --analyze",
            "play --stats",
        ],
        ["play --new --seed 3 --opponent person --timer 60 <,pas,,,slut"],
        ["puzzle three-plays -l da --date 2026-12-24 <hjælp,tip,tip,tip,bland,pas,pas,pas"],
        ["puzzle free-grid -l da --date 2026-12-24 <tjek,F6 vandret EN,tjek,aflever,Bo,top,ryd"],
    ],
    ids=range(11),
)
def test_no_command_says_an_english_sentence(games, lines):
    for line in lines:
        command, _, typed = ("", "", "") if isinstance(line, tuple) else line.partition("<")
        result = run(*command.split() or line, stdin=typed.replace(",", "\n") + "\n")
        shown = result.output.replace(str(SCREENSHOT), "").replace(str(games), "")
        assert (result.exit_code < 2, bool(shown)) == (True, True), shown
        assert english_in(shown) == [], shown


def test_that_search_does_find_english(games):
    assert len(english_in(said("b.txt", *QUICK, "--ui", "en"))) > 10


def test_every_danish_command_does_what_the_english_one_does(games):
    def played(typed, *command):
        lines = run(*command, stdin=typed.replace(",", "\n") + "\n").stdout.splitlines()
        return [line for line in lines if not line.startswith(("> ", "Nye brikker"))]

    english = "help,hint,look H8,unseen,stats,try H8 down EN,swap Z,allow ZZZ,pass,strike,resign"
    danish = "hjælp,tip,se H8,usete,statistik,prøv H8 lodret EN,byt Z,tillad ZZZ,PAS,stryg,opgiv"
    game = ("play", "--new", "--seed", 3, "--flexible", "--opponent", "beginner")
    expected = played(english, *game)
    run("play", "--reset-stats")
    assert played(danish, *game) == expected
    grid = ("puzzle", "free-grid", "-l", "da", "--date", "2026-12-24")
    expected = played("F6 across EN,move F6 A1,check,take A1,hand in Bo,clear,quit,top", *grid)
    assert played("F6 vandret EN,flyt F6 A1,tjek,tag A1,aflever Bo,ryd,slut,top", *grid) == expected


def test_a_word_that_is_a_danish_command_can_still_be_played(games):
    (games / "start.json").write_text(json.dumps(FIRST.to_dict() | {"rack": "PASTIEN"}), "utf-8")
    shown = said("play", "--new", "--from", "start.json", stdin="PAS H8 vandret\nslut\n")
    assert "lagde PAS på H8 vandret" in shown


@pytest.mark.parametrize(
    "line",
    [
        ("b.txt", *QUICK, "--without", "HUS"),
        ("read", "b.txt", "--fix", "A1=B"),
        ("moves", "b.txt", "--without", "ZZZ"),
        ("analyze", ".", "bad.png", SCREENSHOT, *QUICK),
        ("batch", "b.txt", "bad.png", *QUICK),
        ("words", "check", "hus", "zzz"),
        ("words", "list"),
        ("words", "import", "list.lst", "-l", "da"),
        ("play", "--new", "--seed", 3),
        ("puzzle", "free-grid", "-l", "da", "--date", "2026-12-24"),
    ],
    ids=lambda line: str(line[:2]),
)
def test_json_is_english_on_a_danish_computer(games, line):
    danish, english = (run(*line, "--json", *ui).stdout for ui in ((), ("--ui", "en")))
    assert danish.startswith("{")
    drawn = re.compile('"(id|stage)": "[^"]*"')  # anew for each game
    assert drawn.sub("", danish) == drawn.sub("", english)


def test_json_is_danish_when_asked_and_keeps_its_codes(games):
    english, danish = (answer("analyze", ".", "bad.png", *QUICK, "--ui", ui) for ui in ("en", "da"))
    assert danish["errors"][0]["error"].startswith("Filen er hverken")
    assert danish["errors"][0]["code"] == english["errors"][0]["code"] != "refused"
    assert danish["games"][0]["turns"][0]["title"].startswith("Tur 1 kostede")
    assert danish["games"][0]["turns"][0]["direction"] == "across"
    assert refusal("bad.png", "--json", "--ui", "da") == danish["errors"][0]["error"]


@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_a_batch_goes_on_in_another_language(games, name):
    run("batch", "a.txt", "bad.png", "--out", name, *QUICK, "--ui", "da")
    result = run("batch", "a.txt", "bad.png", "b.txt", "gone.png", "--out", name, *QUICK)
    assert "har allerede 2 rækker, og der mangler 2." in result.stderr
    assert "4 filer: 2 med råd, heraf 0 med tvivl, og 2 blev afvist." in result.output
    first, bad, second, gone = (games / name).read_text(encoding="utf-8").splitlines()[-4:]
    assert ("Filen er hverken" in bad, "There is no file gone.png" in gone) == (True, True)
    assert all(re.search(r"across|down", row) for row in (first, second))
    assert name == "rows.csv" or json.loads(gone)["code"] == "file_missing"


def test_a_batchs_workers_draw_and_report_in_danish(games):
    files = [saved(games, SECOND, f"{number}.txt") for number in range(12)]
    options = ("--strategy", "greedy", "--threads", 2, "--images", games / "many")
    shown, told = start("batch", *files, *options, PYTHONIOENCODING="utf-8").communicate()
    assert "12 med råd" in shown.decode()
    assert english_in(told.decode()) == []
    for ui in INTERFACE_LANGUAGES:
        run("batch", "0.txt", "--strategy", "greedy", "--images", ui, "--ui", ui)
    drawn = [(games / folder / "0-advice.png").read_bytes() for folder in ("many", "da", "en")]
    assert drawn[0] == drawn[1] != drawn[2]


def test_what_read_prints_in_danish_reads_back(games):
    fixes = ("--fix", "A1=TO,B1=db,C1=B,H8=tomt,E1=almindeligt")
    shown = run("read", "c.txt", *fixes).stdout
    assert "# Er det forkert, så kør igen med" in shown
    position = answer("read", "-", stdin=shown)["position"]
    english = answer("read", "c.txt", "--fix", "A1=TW,B1=DL,C1=B,H8=empty,E1=plain", "--ui", "en")
    assert position == english["position"]
    assert position["bonuses"][0].startswith("Td")


def test_the_report_is_ours_in_either_language(games):
    for ui, title in [("da", "Gennemgang af Wordfeud-spil"), ("en", "Wordfeud review")] * 2:
        said("analyze", ".", SCREENSHOT, *QUICK, "--html", "report.html", "--ui", ui)
        page = (games / "report.html").read_text(encoding="utf-8")
        assert all(part in page for part in (f'<html lang="{ui}">', f"<h1>{title}</h1>"))
        texts = re.findall(r'>([^<]+)|aria-label="([^"]+)', page.partition("</style>")[2])
        assert bool(english_in(" ".join(map("".join, texts)))) == (ui == "en")
        assert (">TO<" in page, ">TW<" in page) == (ui == "da", ui == "en")


@pytest.mark.parametrize("width", [50, 80])
def test_danish_advice_fits_and_keeps_a_number_with_its_percent_sign(games, monkeypatch, width):
    run("words", "dismiss", "da")
    for columns in range(width, width + 4):
        monkeypatch.setenv("COLUMNS", str(columns))
        lines = run("analyze", SCREENSHOT, *QUICK).stdout.splitlines()
        assert max(map(len, lines)) <= columns
        assert any("\xa0%" in line for line in lines)
        assert not any(line.startswith("%") for line in lines)


def test_a_small_board_reaches_every_renderer(games):
    game = answer("play", "--new", "--seed", 4, "--board", "small", "-l", "da")
    (games / "small.json").write_text(json.dumps(game), encoding="utf-8")
    heading = "A B C D E F G H I J K 1 "
    assert heading in said("small.json", *QUICK, "--image", "advice.png", "--shade")
    assert "vandret" in said("moves", "small.json")
    shown = run("read", "small.json", "--fix", "A1=B", "--image", "read.png").stdout
    assert answer("read", "-", stdin=shown)["position"]["board"][0] == "B" + "." * 10
    assert heading in said("analyze", "small.json", "c.txt", *QUICK, "--html", "report.html")
    (games / "c.json").write_text(json.dumps(game["position"]), encoding="utf-8")
    assert "Afviger fra facit: brættets størrelse." in said("batch", "c.txt", "--labels", *QUICK)
