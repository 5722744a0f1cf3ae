"""A simulation of the study page: fictional students with planted mistakes answer the shipped bank's questions."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.measuring import Figure
from quizgen.banks import all_questions
from quizgen.course.deadlines import DAY
from quizgen.course.study.choosing import choices, describe_for_practice, topic_ratings
from quizgen.course.study.mistakes import mistake_records
from quizgen.course.study.observations import Observation, Translator, mistake_kinds, observe
from quizgen.marking.marks import CORRECT, Mark, diagnosed
from quizgen.variants.generator import VariantGenerator
from quizgen.variants.model import Variant

PLANTED = 3
MAKES_IT = 0.8
"""How often a student makes a planted mistake where it applies."""
NOISE = 0.1
"""How often any part is answered wrongly by chance. Half of those answers look like some mistake."""
LEARNS = 0.5
"""How often a student gives up a mistake when its diagnosis is shown, under either kind of practice."""
QUESTIONS_IN_A_DAY = 10
GOAL = 0.9


@dataclass(frozen=True)
class Outcome:
    questions: int | None
    """How many each student answered until the goal was reached."""
    found: float
    """The share of the planted mistakes that had been on the page by the end."""


class Simulation:
    def __init__(self, topics: Sequence[str] = (), draws: int = 12) -> None:
        questions = [question for question in all_questions() if not topics or question.id.split("/")[0] in topics]
        generators = {question.id: VariantGenerator(question, "simulation") for question in questions}
        self.pool = [found for generator in generators.values() if (found := describe_for_practice(generator))]
        self._topics = {question.id: question.topic for question in self.pool}
        self._variants = {name: generators[name].draw_each([str(n) for n in range(draws)]) for name in self._topics}
        self._translator = Translator({question.id: mistake_kinds(question) for question in questions})

    def _shows(self, variant: Variant, mistake: str) -> bool:
        names = (wrong.mistakes for part in variant.parts for wrong in part.rule.wrong)
        return any(self._translator.keys(variant.question, own) == (mistake,) for own in names)

    def _answer(self, variant: Variant, planted: set[str], time: float, chance: random.Random) -> Observation:
        marks = []
        for part in variant.parts:
            wrong = part.rule.wrong
            own = [
                answer
                for answer in wrong
                if len(answer.mistakes) == 1 and planted & set(self._translator.keys(variant.question, answer.mistakes))
            ]
            if own and chance.random() < MAKES_IT:
                given = chance.choice(own)
            elif (luck := chance.random()) < NOISE / 2 and wrong:
                given = chance.choice(wrong)
            else:
                marks.append((part, Mark("incorrect") if luck < NOISE else CORRECT))
                continue
            marks.append((part, diagnosed(answer for answer in wrong if answer.answer == given.answer)))
        seen = observe(time, "", variant.question, marks)
        assert seen
        return self._translator.translate(seen)

    def by_page(self, history: list[Observation], now: float, chance: random.Random) -> Variant:
        for choice in choices(history, self.pool, topic_ratings(history, self._topics, {}), now, None):
            draws = self._variants[choice.question]
            if fitting := [draw for draw in draws if not choice.mistake or self._shows(draw, choice.mistake)]:
                return chance.choice(fitting)
        raise AssertionError("the pool is empty")

    def at_random(self, history: list[Observation], now: float, chance: random.Random) -> Variant:
        return chance.choice(self._variants[chance.choice(self.pool).id])

    def run(
        self, choose: Callable[[list[Observation], float, random.Random], Variant], students: int, most: int
    ) -> Outcome:
        """Each student answers up to `most` questions."""
        keys = sorted({key for question in self.pool for key in question.mistakes})
        found_after = []
        for student in range(students):
            chance, history = random.Random(student), []
            planted = set(chance.sample(keys, PLANTED))
            hidden = set(planted)
            for number in range(most):
                now = DAY * (number // QUESTIONS_IN_A_DAY) + number % QUESTIONS_IN_A_DAY
                history.append(self._answer(choose(history, now, chance), planted, now, chance))
                planted -= {key for key in history[-1].made if chance.random() < LEARNS}
                if hidden.intersection(history[-1].made):
                    shown = hidden.intersection(mistake_records(history, None))
                    found_after += [number + 1] * len(shown)
                    if not (hidden := hidden - shown):
                        break
        needed = round(GOAL * students * PLANTED)
        questions = sorted(found_after)[needed - 1] if len(found_after) >= needed else None
        return Outcome(questions, len(found_after) / (students * PLANTED))


def study(folder: Path, runs: int) -> Iterator[Figure]:
    simulation = Simulation(("trees", "knn", "perceptron", "regression", "evaluation", "pac", "vc", "mle"))
    page, chance = (simulation.run(choose, 100, 600) for choose in (simulation.by_page, simulation.at_random))
    work = f"simulated practice on {len(simulation.pool)} questions, until {GOAL:.0%} of planted mistakes are found"
    measured = f"{page.questions} questions each, against {chance.questions} at random"
    is_met = page.questions is not None and 2 * page.questions <= (chance.questions or 600)
    yield Figure(work, measured, "half as many", is_met)
