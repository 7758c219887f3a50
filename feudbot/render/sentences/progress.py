"""What is said about my progress, and about the totals of several games."""

from collections.abc import Iterator

from feudbot.coach.progress import KindOfMistake, Progress, Record
from feudbot.messages import Message
from feudbot.render.sentences.analysis import mistake_name


def headline(progress: Progress) -> Message:
    if not progress.curve:
        return Message("progress_none")
    mean = progress.curve.mean
    code = "progress_cost" if mean.margin is None else "progress_cost_within"
    return Message(
        code, points=mean.points, margin=mean.margin, turns=mean.turns, games=progress.games
    )


def trend(progress: Progress) -> Message | None:
    return progress.curve and Message(f"trend_{progress.curve.trend}")


def work_on(progress: Progress) -> Message | None:
    kind = progress.work_on
    return kind and Message("work_on", kind=mistake_name(kind), tip=Message(f"tip_{kind}"))


def sevens(progress: Progress) -> Message | None:
    found, offered = progress.sevens
    if not offered:
        return None
    return Message("sevens_found", found=found, offered=offered, share=found / offered)


def kind_figures(kind: KindOfMistake) -> Message:
    figures = Message("kind_figures", count=kind.mistakes, points=kind.curve.mean.points)
    is_changing = kind.curve.trend in ("better", "worse")
    return Message(f"kind_{kind.curve.trend}", figures=figures) if is_changing else figures


def record(record: Record) -> Message:
    code = "record_with_draws" if record.drawn else "record"
    return Message(code, won=record.won, lost=record.lost, drawn=record.drawn)


def total_lines(totals: Progress) -> Iterator[Message]:
    """Sum up several games that have no dates, and so no trend."""
    yield headline(totals)
    for kind in totals.kinds:
        yield Message("named_figures", name=mistake_name(kind.kind), figures=kind_figures(kind))
    yield from filter(None, (sevens(totals), work_on(totals)))
