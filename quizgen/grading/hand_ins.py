"""Work that is handed in several times: homework checks, and files for an assignment that has a due time.

Each part earns its best score. Its result also keeps when each earlier score was reached, for the rules of lateness.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from quizgen.errors import Place, QuizgenError
from quizgen.grading.readers import Reader
from quizgen.grading.records import Answer, Responses, Submission
from quizgen.grading.results import PartResult
from quizgen.marking.marks import Unreadable
from quizgen.marking.widgets import Pick, PickEach
from quizgen.releases.model import Release
from quizgen.variants.model import Part, Variant

CHECKS = "checks"
"""The source of homework checks among a release's imports."""
_SLACK = 1e-9
_LEFT_AFTER_A_TRY = 0.2


def _no_file(*_: object) -> Responses:
    raise AssertionError("checks are recorded by the service, and no file holds them")


CHECK_READER = Reader(CHECKS, lambda _headings, _release: False, _no_file)


def check_submission(
    student: str, variant: Variant, answers: Mapping[str, str], time: float, *, free_retries: bool = False
) -> Submission:
    """Return one check of one question, as the records hold it. `answers` are by part."""
    given = tuple(Answer(variant.slot, part.id, answers.get(part.id, ""), variant.id) for part in variant.parts)
    submitted = datetime.fromtimestamp(time, UTC).isoformat()
    return Submission({"id": student}, given, submitted=submitted, check="free" if free_retries else "penalized")


def time_of(release: Release, responses: Responses, submission: Submission) -> float | None:
    """Return when a submission was handed in. A time that names no zone is in the release's."""
    if submission.submitted in ("", "-"):
        return None
    with suppress(ValueError):
        if (moment := datetime.fromisoformat(submission.submitted)).tzinfo:
            return moment.timestamp()
    from quizgen.authoring.times import read_time

    try:
        return read_time(submission.submitted, ZoneInfo(release.timezone) if release.timezone else None).timestamp()
    except QuizgenError as error:
        raise QuizgenError(error.message, Place(responses.name, submission.line)) from None


def _normal_form(part: Part, typed: str) -> str:
    """Picks are compared by what they pick, and typed answers as they are written, since 0.3 is not 0.30."""
    if isinstance(part.widget, (Pick, PickEach)):
        with suppress(Unreadable):
            return part.rule.read(typed)
    # In a program, indentation matters.
    return typed.rstrip() if part.is_handed_in_as_file else " ".join(typed.split())


def same_answer(part: Part, first: str, second: str) -> bool:
    if not (first.strip() and second.strip()):
        return first.strip() == second.strip()
    return first == second or _normal_form(part, first) == _normal_form(part, second)


def retry_share(part: Part, earlier: Iterable[str]) -> float:
    """Return the most that a new answer can earn after these, so that working through the options does not pay.

    Each different answer leaves a fifth, so even a student who has narrowed a choice to two options gains only a
    tenth of its points. The last option earns nothing, which gives true or false one try. Typed answers lose nothing.
    """
    widget = part.widget
    count = len(widget.words) if isinstance(widget, Pick) and widget.words else len(part.options)
    tried = len({_normal_form(part, typed) for typed in earlier if typed.strip()}) if count else 0
    is_exhausted = isinstance(widget, Pick) and not widget.many and tried >= max(1, count - 1)
    return 0.0 if is_exhausted else _LEFT_AFTER_A_TRY**tried


def with_retry_penalty(part: Part, result: PartResult, earlier: Sequence[PartResult]) -> PartResult:
    """Return a check's result, of which only a share of the gain over earlier checks counts."""
    texts = [before.answer for before in earlier]
    if result.score is None or (share := retry_share(part, texts)) == 1:
        return result
    best = max(before.score or 0 for before in earlier)
    if result.score <= best:
        return result
    if any(same_answer(part, result.answer, text) for text in texts):
        return replace(result, score=best)
    note = f"After earlier tries, this answer earned {share:.0%} of the points that it added."
    return replace(result, score=best + share * (result.score - best), note=note)


def best_of(results: Sequence[PartResult]) -> PartResult:
    """Return the first of a part's best results, with the scores before it.

    An answer that waits for a person comes first, unless full points were reached before it. So the queue shows a
    part's answers one at a time.
    """
    best, chosen = -1.0, 0
    for position, result in enumerate(results):
        if result.score is None:
            if best < result.points - _SLACK:
                chosen = position
                break
        elif result.score > best + _SLACK or (result.score > best - _SLACK and _says_more(result, results[chosen])):
            best, chosen = result.score, position
    earlier = tuple((result.handed_in, result.score or 0) for result in results[:chosen])
    return replace(results[chosen], earlier=earlier) if earlier else results[chosen]


def _says_more(result: PartResult, other: PartResult) -> bool:
    """Of two results with one score, show an answer before a blank, and a right answer before a wrong one."""
    is_righter = result.mark.verdict == "correct" and other.mark.verdict != "correct"
    return is_righter or (bool(result.answer) and not other.answer)
