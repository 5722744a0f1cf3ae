"""The ways in which the service refuses a request."""

from __future__ import annotations

from quizgen.errors import QuizgenError


class Refusal(QuizgenError):
    """A message that anybody may see. Other errors may quote a question's file, and with it a key."""


class Conflict(QuizgenError):
    """What was worked out rests on facts that have changed since."""

    def __init__(self) -> None:
        super().__init__("Somebody else changed this at the same moment. Nothing was recorded: try again.")
