"""`feudbot words`: look words up, and change the player's own."""

from dataclasses import asdict
from pathlib import Path

import click

import feudbot
from feudbot.cli import inputs, options, output, word_finder, word_languages, word_lists
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import words_on

_some_words = click.argument("texts", nargs=-1, required=True, metavar=Message("metavar_words"))


@click.group(commands=[*word_finder.COMMANDS, *word_lists.COMMANDS])
def words() -> None:
    pass


@words.command()
@_some_words
@options.language
@options.word_file
@options.as_json
def check(
    texts: tuple[str, ...], language: str | None, word_file: Path | None, as_json: bool
) -> None:
    def judged(lexicon: feudbot.Lexicon) -> list[feudbot.words.Verdict]:
        return [feudbot.words.check(text, lexicon) for text in texts]

    languages = word_languages.meant(language, only_one=as_json or word_file is not None)
    if word_file is None:
        answers = word_languages.answers(languages, judged)
    else:
        answers = {t: judged(feudbot.Lexicon.from_file(word_file, t.language)) for t in languages}
    for tiles, verdicts in answers.items():
        if as_json:
            entries = [asdict(each) | _forms_json(each.word, tiles.language) for each in verdicts]
            output.say_json({"language": tiles.language, "words": entries})
            return
        for verdict in verdicts:
            state = "valid" if verdict.sure else "unsure" if verdict.valid else "invalid"
            word, why = verdict.word, verdict.reason
            line = Message(f"checked_{state}", word=word, language=tiles.name, why=why)
            if grammar := feudbot.words.define(word, tiles.language).grammar:
                line = Message("checked_grammar", verdict=line, grammar=grammar)
            output.say(line)
        if word_file is None and feudbot.words.is_experimental(tiles.language):
            output.say(Message("checked_experimental", language=tiles.name))


def _forms_json(word: str, language: str) -> dict[str, object]:
    definition = feudbot.words.define(word, language)
    return {"grammar": definition.grammar, "forms": definition.forms}


@words.command()
@click.argument("word", metavar=Message("metavar_word"))
@options.language
@options.as_json
def define(word: str, language: str | None, as_json: bool) -> None:
    languages, shown = word_languages.meant(language, only_one=as_json), word.upper()
    for tiles in languages:
        definition = feudbot.words.define(word, tiles.language)
        text, url = definition.text, definition.url
        if url is None:
            raise FeudbotError(Message("define_not_a_word", word=word))
        if as_json:
            output.say_json({"language": tiles.language, "word": shown, **asdict(definition)})
            return
        if text:
            code = "define_in" if len(languages) > 1 else "define_as"
            output.say(Message(code, language=tiles.name, word=shown, text=text))
        if not definition.has_meaning:
            output.say(Message("define_elsewhere", language=tiles.name, word=shown, url=url))


@words.command()
@_some_words
@options.language
def allow(texts: tuple[str, ...], language: str | None) -> None:
    tiles = word_languages.to_change("allow", texts, language)
    allowed = list(feudbot.words.allow(tiles.language, texts))
    output.say(Message("own_allowed", language=tiles.name, words=allowed))


@words.command()
@_some_words
@options.language
def ban(texts: tuple[str, ...], language: str | None) -> None:
    tiles = word_languages.to_change("ban", texts, language)
    banned = list(feudbot.words.ban(tiles.language, texts))
    output.say(Message("own_banned", language=tiles.name, words=banned))


@words.command()
@_some_words
@options.language
def undo(texts: tuple[str, ...], language: str | None) -> None:
    tiles = word_languages.to_change("undo", texts, language)
    if undone := feudbot.words.forget(tiles.language, texts):
        output.say(Message("own_undone", language=tiles.name, words=undone))
    else:
        output.say(Message("own_nothing_to_undo", language=tiles.name))


@words.command("list")
@options.language
@options.as_json
def list_own(language: str | None, as_json: bool) -> None:
    languages = word_languages.meant(language, only_one=as_json)
    lexicons = word_languages.answers(languages, lambda lexicon: lexicon)
    for number, (tiles, lexicon) in enumerate(lexicons.items()):
        own = feudbot.words.own_words(tiles.language)
        allowed, banned, folder = sorted(own.allowed), sorted(own.banned), str(own.folder)
        if as_json:
            about = {"language": tiles.language, "source": lexicon.source, "size": len(lexicon)}
            mine = {"allowed": allowed, "banned": banned, "folder": folder, "notes": [*own.notes]}
            output.say_json(about | mine)
            return
        if number:
            output.say()
        code = (
            "own_list_experimental" if feudbot.words.is_experimental(tiles.language) else "own_list"
        )
        output.say(Message(code, language=tiles.name, count=len(lexicon), source=lexicon.source))
        output.say(Message("own_list_allowed", words=allowed or [Message("own_none")]))
        output.say(Message("own_list_banned", words=banned or [Message("own_none")]))
        if allowed or banned:
            output.say(Message("own_folder", folder=folder))
        for note in own.notes:
            output.say(note)


@words.command()
@options.source
@options.language
@options.fixes
def learn(
    files: tuple[str, ...], paste: bool, language: str | None, fixes: tuple[str, ...]
) -> None:
    reading = inputs.load(files, paste, language=language, fixes=fixes).reading
    tiles = reading.position.tiles
    if reading.language_guessed:
        raise FeudbotError(Message("learn_language_unsure"))
    for doubt in reading.doubts:
        if doubt.kind == "language":
            raise FeudbotError(Message("learn_language_doubted", doubt=doubt.message))
    lexicon, doubted = feudbot.Lexicon.load(tiles.language), reading.doubted_words
    new = sorted({word for word, _ in words_on(reading.position) if not lexicon.is_sure(word)})
    if learned := feudbot.words.allow(
        tiles.language, [word for word in new if word not in doubted]
    ):
        output.say(Message("learn_done", language=tiles.name, words=learned))
    if skipped := [word for word in new if word in doubted]:
        output.say(Message("learn_skipped", words=skipped))
    if not new:
        output.say(Message("learn_nothing_new", language=tiles.name))
