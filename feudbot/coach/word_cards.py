"""Cards that ask for a word as the game does: a rack, and the squares that it must fill."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from feudbot.coach.cards import Card, WordToFind, short_hash
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.review.game_report import ReviewedTurn
from feudbot.review.mistake_kinds import MadeWord, rare_short_words, words_made
from feudbot.rules import RACK_SIZE, TileSet, spell
from feudbot.words import Lexicon
from feudbot.words.spelling import spelling_of
from feudbot.words.useful import useful_words

_LIKELY_DECOYS = 10  # letters, of which a rack gets some


def word_card(
    word: WordToFind,
    language: str,
    made: int,
    source: str | None = None,
    dictionary: str | None = None,
) -> Card:
    text = "".join(word.letters)
    return Card(
        id=short_hash(language, text),
        language=language,
        dictionary=dictionary,
        source=source,
        made=made,
        words=(text,),
        word=word,
    )


def useful_cards(lexicon: Lexicon, made: int) -> Iterator[Card]:
    """Yield the language's sure words in teaching order."""
    sure = (useful for useful in useful_words(lexicon.language) if lexicon.is_sure(useful.word))
    for useful in sure:
        yield word_card(WordToFind(useful.letters, useful.gaps), lexicon.language, made)


def missed_words(turn: ReviewedTurn, lexicon: Lexicon) -> list[WordToFind]:
    """Return the sure words that the player would have had to know to avoid the mistake."""
    if not (turn.verdict and turn.mistake_kind in ("seven", "short_word")):
        return []
    position, best = turn.position, turn.verdict.best.move
    if turn.mistake_kind == "seven":
        main = next(words_made(position, best))
        missed = [WordToFind(main.letters, main.laid)]
    else:
        known = turn.move.words if turn.move else ()
        rare = rare_short_words(position, best, lexicon)
        missed = [_with_one_gap(made, lexicon) for made in rare if made.word not in known]
    return [word for word in missed if lexicon.is_sure("".join(word.letters))]


def _with_one_gap(made: MadeWord, lexicon: Lexicon) -> WordToFind:
    hardest = max(made.laid, key=lambda at: lexicon.tiles.value(made.letters[at]))
    return WordToFind(made.letters, (hardest,))


def pattern_of(word: WordToFind) -> list[str | None]:
    return [None if at in word.gaps else letter for at, letter in enumerate(word.letters)]


def rack_for(card: Card, lexicon: Lexicon, day: date) -> list[str]:
    """Return the tiles to choose from. They change with the answers on earlier days."""
    assert card.word
    word, tiles = card.word, lexicon.tiles
    needed = [word.letters[at] for at in word.gaps]
    if len(needed) > 1:
        return tiles.alphabetical(needed)
    luck = random.Random(f"{card.id} {sum(earlier < day for earlier in card.answers)}")
    decoys = [tile for tile in tiles.letters if "".join(_filled(word, [tile])) not in lexicon]
    # The one dear letter among cheap ones would give itself away.
    luck.shuffle(decoys)
    decoys.sort(key=lambda tile: abs(tiles.value(tile) - tiles.value(needed[0])))
    likely = decoys[:_LIKELY_DECOYS]
    return tiles.alphabetical([*needed, *luck.sample(likely, min(RACK_SIZE - 1, len(likely)))])


def word_answered(card: Card, rack: Sequence[str], text: str) -> str:
    """Return the word that an answer makes. It is the whole word, or the letters for the gaps."""
    assert card.word
    word, tiles = card.word, TileSet.of(card.language)
    typed = spelling_of(card.language).fold("".join(text.split()).replace("[", "").replace("]", ""))
    given: Sequence[str] = tiles.split(typed) or ()
    if len(given) == len(word.letters) and _filled(word, [given[at] for at in word.gaps]) == given:
        given = [given[at] for at in word.gaps]
    if len(given) != len(word.gaps) or Counter(given) - Counter(rack):
        pattern = spell(letter or "_" for letter in pattern_of(word))
        raise FeudbotError(Message("answer_does_not_fit", pattern=pattern, rack=spell(rack)))
    return "".join(_filled(word, given))


def _filled(word: WordToFind, tiles: Sequence[str]) -> tuple[str, ...]:
    laid = dict(zip(word.gaps, tiles, strict=True))
    return tuple(laid.get(at, letter) for at, letter in enumerate(word.letters))
