"""All that is shown for one position."""

from dataclasses import dataclass

from feudbot.rules.reading import Reading
from feudbot.strategy.advice import Advice


@dataclass(frozen=True)
class Report:
    """The advice, with what the player should know about the reading and the word list."""

    reading: Reading
    advice: Advice
    unknown_words: tuple[str, ...] = ()  # on the board, but not in the word list
    word_notes: tuple[str, ...] = ()
    hint: str | None = None  # how to get the official word list

    @property
    def notes(self) -> tuple[str, ...]:
        return self.reading.notes + self.word_notes
