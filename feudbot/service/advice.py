"""Reading a position and advising on it. The fields are the options of `read` and `best`."""

from dataclasses import replace
from typing import Annotated, Any

from msgspec import Meta

from feudbot.errors import FeudbotError
from feudbot.games.stored_readings import LASTING_NOTES, restored
from feudbot.messages import Message
from feudbot.render.forms import ReportJson, report_json
from feudbot.render.json.advice import ReadingJson, reading_json
from feudbot.review.consult import WordChoice, consult_steps
from feudbot.review.my_moves import parse_laid
from feudbot.review.reading import Overrides
from feudbot.review.report import Report
from feudbot.rules import RACK_SIZE, Rules, TileSet
from feudbot.rules.reading import Doubt, Reading
from feudbot.rules.typed import MAX_POSITION_BYTES, parse_scores
from feudbot.service import settings
from feudbot.service.history.opponents import opponent_at
from feudbot.service.owners import OwnerId
from feudbot.service.readings import GivenSquare, KeptReading, SeenWords, with_notes_anew
from feudbot.service.request import Request
from feudbot.steps import Steps, mapped
from feudbot.strategy.opponent.model import Level, of_level
from feudbot.strategy.thinking import STRATEGIES, Thinking
from feudbot.vision import MAX_IMAGE_BYTES, looks_like_picture

MOST_SECONDS = 30
MOST_CANDIDATES = 50
MOST_RACKS = 2_000
_MOST_NOTES = 100


class FileToRead(Request):
    data: Annotated[
        bytes,
        Meta(description="A screenshot or a typed position. Its bytes tell which, not its type."),
    ]
    language: Annotated[str | None, Meta(description="Such as `da`.")] = None
    prefer: Annotated[
        str | None, Meta(description="The language where several fit. Else the last used.")
    ] = None

    @classmethod
    def check_size(cls, size: int, head: bytes) -> None:
        """For a front to ask before it has all of the file. 64 bytes of it are enough."""
        is_picture = looks_like_picture(head)
        if size > (MAX_IMAGE_BYTES if is_picture else MAX_POSITION_BYTES):
            code = "picture_too_large" if is_picture else "position_too_large"
            raise FeudbotError(Message(code, file=Message("nameless_file")))

    def overrides(self) -> Overrides:
        return Overrides(None if self.language is None else TileSet.of(self.language).language)

    def reading(self) -> Reading:
        overrides, prefer = self.overrides(), self.prefer and TileSet.of(self.prefer).language
        return settings.read_remembering(self.data, overrides, prefer)


class Upload(FileToRead):
    rack: Annotated[str | None, Meta(description="Your tiles, `_` for a blank.")] = None
    fix: Annotated[tuple[str, ...], Meta(description="Such as `H8=Å`.")] = ()
    scores: Annotated[str | None, Meta(description="Such as `212-187`.")] = None
    passes: Annotated[int, Meta(ge=0, le=Rules.pass_limit - 1)] | None = None

    def overrides(self) -> Overrides:
        scores = None if self.scores is None else parse_scores(self.scores)
        return Overrides(super().overrides().language, self.rack, self.fix, scores, self.passes)


class Consultation(Upload):
    strategy: Annotated[str, Meta(description=", ".join(STRATEGIES))] = Thinking.strategy
    seconds: Annotated[float, Meta(gt=0, le=MOST_SECONDS)] | None = Thinking.seconds
    k: Annotated[int, Meta(ge=1, le=MOST_CANDIDATES)] = Thinking.k
    n: Annotated[int, Meta(ge=1, le=MOST_RACKS)] = Thinking.n
    seed: int = Thinking.seed
    common: Annotated[bool, Meta(description="Suggest only everyday words.")] = Thinking.common
    sure: Annotated[bool, Meta(description="Suggest no word that Wordfeud may reject.")] = (
        Thinking.sure
    )
    without: Annotated[tuple[str, ...], Meta(description="Words to leave out this once.")] = ()
    my_turn: Annotated[
        bool | None, Meta(description="The `my_turn` of an earlier reading of this board.")
    ] = None
    # These three come from the game, as `/api/games/position` tells them.
    dictionary: Annotated[str | None, Meta(description="Such as `us`. Else the one in use.")] = None
    most_passes: Annotated[
        Annotated[int, Meta(ge=0, le=Rules.pass_limit - 1)] | None,
        Meta(description="There may have been so many passes and swaps in a row."),
    ] = None
    own_last_move: Annotated[bool, Meta(description="The highlighted play is yours.")] = False
    opponent: Annotated[Level | None, Meta(description="Their level. Else they are rated.")] = None
    owner: OwnerId | None = None
    filed: Annotated[
        Annotated[str, Meta(max_length=60)] | None,
        Meta(description="The position's id among the owner's, to rate them by its game."),
    ] = None

    def reading(self) -> Reading:
        reading = replace(super().reading(), own_last_move=self.own_last_move)
        if self.most_passes is not None:
            reading = replace(reading, most_passes=self.most_passes)
        return reading if self.my_turn is None else replace(reading, my_turn=self.my_turn)

    def words(self) -> WordChoice:
        return WordChoice(None, self.without, self.dictionary)

    def thinking(self) -> Thinking:
        thinking = Thinking(self.strategy.lower(), self.k, self.n, self.seed)
        thinking = replace(thinking, seconds=self.seconds, common=self.common, sure=self.sure)
        if self.opponent:
            return replace(thinking, opponent=of_level(self.opponent))
        if self.owner and self.filed and thinking.minds_opponent:
            return replace(thinking, opponent=opponent_at(self.owner, self.filed))
        return thinking


class Question(Consultation):
    doubted: Annotated[
        tuple[str, ...], Meta(description="The kinds of doubt left from an earlier reading.")
    ] = ()
    seen: Annotated[
        SeenWords, Meta(description="The `seen_words` of an earlier reading of this board.")
    ] = ()
    shade: Annotated[bool, Meta(description="In the picture, shade the replies.")] = False
    move: Annotated[
        tuple[str, ...], Meta(description="To rate: `L6 across SÆBE`, `swap ABC` or `pass`.")
    ] = ()
    laid: Annotated[
        tuple[str, ...], Meta(description="To rate: `L6=S,M6=æ`, in lower case for a blank.")
    ] = ()
    pending: Annotated[
        str | None, Meta(description="The `pending` of an earlier reading, written as `laid`.")
    ] = None


class KeptNote(Request):
    code: str | None = None
    params: dict[str, Any] | None = None


class Recheck(KeptReading):
    coded_notes: Annotated[tuple[KeptNote, ...], Meta(max_length=_MOST_NOTES)] = ()
    unplayed: tuple[GivenSquare, ...] = ()
    pending: Annotated[tuple[tuple[int, int, str], ...], Meta(max_length=RACK_SIZE)] = ()

    def reading(self) -> Reading:
        kept = (note for note in self.coded_notes if note.code in LASTING_NOTES)
        notes = tuple(filter(None, (restored(note.code, note.params or {}) for note in kept)))
        return replace(super().reading(), notes=notes, unplayed=self.unplayed, pending=self.pending)


def read(asked: Upload) -> ReadingJson:
    """What was read, and its doubts, as `feudbot read --json` gives them."""
    return reading_json(asked.reading())


def recheck(asked: Recheck) -> ReadingJson:
    """A reading that was kept, and perhaps corrected: its doubts, and then what is impossible."""
    reading = asked.reading()
    if not reading.language_guessed:
        settings.remember_language(reading.position.language)
    return reading_json(with_notes_anew(reading))


def best(asked: Question) -> Steps[ReportJson]:
    """The advice, as `feudbot best --json` gives it."""
    return mapped(report(asked), report_json)


def report(asked: Question) -> Steps[Report]:
    """The same, for a front that draws it. The picture is read before the first step."""
    reading, left = asked.reading(), Message("doubt_left")
    doubts = (*reading.doubts, *(Doubt(kind, left) for kind in asked.doubted))
    reading = replace(reading, doubts=doubts, seen=reading.seen + asked.seen)
    if asked.pending:
        reading = replace(reading, pending=parse_laid(asked.pending, reading.position))
    return consult_steps(reading, asked.words(), asked.thinking(), moves=asked.move + asked.laid)
