"""The exams and polls that a link on a platform can lead to."""

from __future__ import annotations

from quizgen.service.context import Service


def titles(service: Service) -> dict[str, str]:
    """Return each one's title, under `exam:ID` or `poll:CODE`, the newest first."""
    exams = {f"exam:{exam.id}": exam.title for exam in service.exams.all()}
    return exams | {f"poll:{poll.code}": poll.title for poll in service.polls.all()}


def points_of(service: Service, target: str) -> float:
    kind, _, name = target.partition(":")
    if kind == "exam" and (exam := service.exams.find(name)):
        return service.exams.loaded(exam).release.points
    poll = service.polls.find(name)
    return service.polls.release(poll).points if poll else 0
