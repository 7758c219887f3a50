"""The slow questions that an analysis asks. The engine is loaded only when one is asked."""

from dataclasses import dataclass

from feudbot.review.consult import WordChoice
from feudbot.review.game_report import Assessment, ReviewedTurn, Study
from feudbot.rules import Position
from feudbot.rules.reading import Reading
from feudbot.steps import Steps, mapped
from feudbot.strategy.advice import Candidate
from feudbot.strategy.thinking import Thinking
from feudbot.words import Lexicon


@dataclass
class Reviewer:
    """This one asks the engine. A subclass may know an answer already, or put it off with None."""

    thinking: Thinking

    def verdict(self, at: int, turn: ReviewedTurn, lexicon: Lexicon) -> Steps[Assessment | None]:
        """Judge my move on the turn with that index."""
        from feudbot.review.assessment import assessment_steps

        return assessment_steps(turn, lexicon, self.thinking)

    def luck(self, position: Position, kept: tuple[str, ...], lexicon: Lexicon) -> float | None:
        from feudbot.review.luck import luck_of_draw

        return luck_of_draw(position, kept, lexicon)

    def outlook(self, position: Position, lexicon: Lexicon) -> Steps[Candidate | None]:
        """Find my best move in the latest position."""
        from feudbot.strategy.advising import advice_steps

        steps = advice_steps(position, lexicon, self.thinking)
        return mapped(steps, lambda advice: advice.candidates[0])

    def study(self, reading: Reading, lexicon: Lexicon, words: WordChoice) -> Steps[Study | None]:
        """Analyse a position that is alone in its game."""
        from feudbot.review.assessment import study_steps

        return study_steps(reading, lexicon, words, self.thinking)
