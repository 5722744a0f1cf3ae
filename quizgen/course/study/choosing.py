"""Choosing a student's next practice question."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import tzinfo
from typing import NamedTuple

from quizgen.authoring.questions import Question
from quizgen.course.study.mistakes import by_priority, day_of, mistake_records
from quizgen.course.study.observations import Observation, exposed_by, mistake_kinds, topic_of
from quizgen.errors import QuizgenError
from quizgen.marking.widgets import Editor
from quizgen.variants.generator import VariantGenerator
from quizgen.variants.model import Variant

_SAMPLE_DRAWS = 4
_MOST_DRAWS = 12
_FAILURES_IN_A_DAY = 2
"""After so many in practice, a mistake rests until tomorrow, so that it does not take up the whole session."""


class PracticeQuestion(NamedTuple):
    id: str
    topic: str
    mistakes: Mapping[str, float]
    """By key, the share of its draws that can show each mistake."""


class Choice(NamedTuple):
    question: str
    mistake: str = ""
    """The mistake that the draw must be able to show."""
    is_open: bool = False
    """Whether that is one of the student's open mistakes. If not, the question is for a weak topic."""


def exposed_keys(question: Question, variant: Variant) -> set[str]:
    kinds = mistake_kinds(question)
    return {kinds[name].key for part in variant.parts for name in exposed_by(part) if name in kinds}


def describe_for_practice(generator: VariantGenerator, *, with_programs: bool = False) -> PracticeQuestion | None:
    """Return None for a question that cannot be drawn, or that cannot be marked at once."""
    try:
        samples = [generator.draw(f"sample\n{number}") for number in range(_SAMPLE_DRAWS)]
    except QuizgenError:
        return None
    for part in samples[0].parts:
        if not (part.has_written_key or (with_programs and isinstance(part.widget, Editor) and not part.rubric)):
            return None
    counts = Counter(key for variant in samples for key in exposed_keys(generator.question, variant))
    mistakes = {key: count / len(samples) for key, count in sorted(counts.items())}
    return PracticeQuestion(generator.question.id, topic_of(generator.question), mistakes)


def draw_for(generator: VariantGenerator, origin: str, mistake: str = "") -> Variant | None:
    """Return a fresh draw in which the mistake would give another answer than the key, if one is found."""
    for number in range(_MOST_DRAWS):
        with suppress(QuizgenError):
            # Real papers are keyed by their labels, none of which has a line break.
            variant = generator.draw(f"study\n{origin}\n{number}")
            if not mistake or mistake in exposed_keys(generator.question, variant):
                return variant
    return None


def difficulties_from(observations: Iterable[Observation]) -> dict[str, float]:
    """Return each question's rating from the class's first answers to it. A few answers move it little."""
    credits: dict[str, list[float]] = defaultdict(list)
    for seen in observations:
        if seen.credit is not None:
            credits[seen.question].append(seen.credit)
    return {question: math.log((len(own) - sum(own) + 2) / (sum(own) + 2)) for question, own in credits.items()}


def topic_ratings(
    observations: Iterable[Observation], topics: Mapping[str, str], difficulties: Mapping[str, float]
) -> dict[str, float]:
    """Return a student's Elo rating in each topic, in log-odds of a right answer. Steps shrink as answers add up."""
    ratings: dict[str, float] = defaultdict(float)
    answers: Counter[str] = Counter()
    for seen in sorted(observations, key=lambda seen: seen.time or 0):
        if seen.credit is not None and (topic := topics.get(seen.question)):
            expected = 1 / (1 + math.exp(difficulties.get(seen.question, 0) - ratings[topic]))
            ratings[topic] += (seen.credit - expected) / (1 + 0.05 * answers[topic])
            answers[topic] += 1
    return dict(ratings)


def choices(
    observations: Sequence[Observation],
    pool: Sequence[PracticeQuestion],
    ratings: Mapping[str, float],
    now: float,
    zone: tzinfo | None,
) -> Iterator[Choice]:
    """Yield what to practise, best first: open mistakes that have not been avoided today, then the weakest topic.

    `pool` holds only the questions that practice may use.
    """
    records, today = mistake_records(observations, zone), day_of(now, zone)
    asked = Counter(seen.question for seen in observations)
    tested = Counter(key for seen in observations for key in (*seen.made, *seen.avoided))

    def news(question: PracticeQuestion) -> float:
        """How much the question would tell: a mistake counts for less each time that it has been tested."""
        return sum(share * 0.25 ** tested[key] for key, share in question.mistakes.items())

    for key in by_priority(records):
        record = records[key]
        failures = sum(not seen.source and day_of(seen.time or 0, zone) == today for seen in record.sightings)
        if today in record.avoided_on or failures >= _FAILURES_IN_A_DAY:
            continue
        made_in = {seen.question for seen in record.sightings}
        fitting = [question for question in pool if key in question.mistakes]
        fitting.sort(key=lambda question: (question.id in made_in, -news(question), asked[question.id]))
        yield from (Choice(question.id, key, True) for question in fitting)

    def need(question: PracticeQuestion) -> float:
        weakness = 1 / (1 + math.exp(ratings.get(question.topic, 0)))
        return weakness * (news(question) + 0.1 / (1 + asked[question.id]))

    for question in sorted(pool, key=need, reverse=True):
        if question.mistakes:
            yield Choice(
                question.id, min(question.mistakes, key=lambda key: (tested[key], question.mistakes[key], key))
            )
        yield Choice(question.id)
