"""What quizgen reads of a launch and of a roster, once the signature has been checked."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, JsonValue

from quizgen.releases.model import Student
from quizgen.releases.rosters import StudentIndex

_CLAIM = "https://purl.imsglobal.org/spec/lti"
_MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
SCORE_SCOPE = f"{_CLAIM}-ags/scope/score"
RESULT_SCOPE = f"{_CLAIM}-ags/scope/result.readonly"
ROSTER_SCOPE = f"{_CLAIM}-nrps/scope/contextmembership.readonly"
TARGET = "quizgen"
"""The custom parameter that names a link's exam or poll, as `exam:ID` or `poll:CODE`."""
Role = Literal["student", "assistant", "teacher"]
_Text = Annotated[str, AfterValidator(lambda text: text.replace("\0", "").strip()[:2_000])]


def role_in(roles: Iterable[str]) -> Role | None:
    """Return the least of someone's roles in the course. Roles at the institution count for nothing.

    A launch writes them in full, and Moodle's roster as bare words. Canvas calls an assistant an Instructor too.
    """
    own = (role.removeprefix(_MEMBERSHIP) for role in roles if role.startswith(_MEMBERSHIP) or role.isalpha())
    # A sub-role such as "Learner#Instructor" counts with the role that it belongs to.
    names = {name for role in own for name in re.split("[/#]", role)}
    if "Learner" in names:
        return "student"
    if names & {"TeachingAssistant", "Grader"}:
        return "assistant"
    return "teacher" if names & {"Instructor", "Administrator"} else None


class Person(BaseModel):
    """A member of a roster, or the user of a launch."""

    user_id: _Text
    name: _Text | None = None
    email: _Text | None = None
    lis_person_sourcedid: _Text | None = None
    roles: tuple[str, ...] = ()
    status: str = "Active"

    @property
    def sis_id(self) -> str:
        # A platform leaves a variable that it cannot fill as it is written.
        return "" if (sis := self.lis_person_sourcedid or "").startswith("$") else sis

    @property
    def own_id(self) -> str:
        """Moodle's subject is a small number, which must not be taken for somebody's id on a roster."""
        return f"lti-{self.user_id}"

    def student(self) -> Student:
        ids = {"sis": self.sis_id} if self.sis_id else {}
        return Student(self.sis_id or self.email or self.own_id, self.name or "", self.email or "", ids)

    def among(self, index: StudentIndex) -> Student | None:
        """Return whom they claim to be. People can edit these claims, so this only suggests a match."""
        for kind, value in (("sis", self.sis_id), ("id", self.own_id), ("email", self.email)):
            # Another student's number in Canvas may equal this one's id at the institution.
            found = [
                student
                for student in index.matches({kind: value} if value else {})
                if not self.sis_id or student.ids.get("sis", self.sis_id).casefold() == self.sis_id.casefold()
                if kind != "sis" or "sis" in student.ids or student.ids.get("canvas") != value
            ]
            if found:
                return found[0] if len(found) == 1 else None
        return None


class _Context(BaseModel):
    id: _Text
    title: _Text | None = None


class _Lis(BaseModel):
    person_sourcedid: _Text | None = None


class _Grades(BaseModel):
    scope: tuple[str, ...] = ()
    lineitem: _Text | None = None


class _Roster(BaseModel):
    context_memberships_url: _Text = ""


class Launch(BaseModel):
    sub: _Text
    name: _Text | None = None
    email: _Text | None = None
    deployment: str = Field(validation_alias=f"{_CLAIM}/claim/deployment_id")
    message_type: str = Field(validation_alias=f"{_CLAIM}/claim/message_type")
    roles: tuple[str, ...] = Field(validation_alias=f"{_CLAIM}/claim/roles")
    context: _Context = Field(validation_alias=f"{_CLAIM}/claim/context")
    lis: _Lis = Field(default=_Lis(), validation_alias=f"{_CLAIM}/claim/lis")
    custom: dict[str, JsonValue] | list[JsonValue] = Field(default={}, validation_alias=f"{_CLAIM}/claim/custom")
    """PHP writes an empty mapping as a list."""
    grades: _Grades = Field(default=_Grades(), validation_alias=f"{_CLAIM}-ags/claim/endpoint")
    roster: _Roster = Field(default=_Roster(), validation_alias=f"{_CLAIM}-nrps/claim/namesroleservice")
    deep_linking: dict[str, JsonValue] = Field(default={}, validation_alias=f"{_CLAIM}-dl/claim/deep_linking_settings")

    @property
    def person(self) -> Person:
        return Person(
            user_id=self.sub, name=self.name, email=self.email, lis_person_sourcedid=self.lis.person_sourcedid
        )

    @property
    def target(self) -> str:
        return str(self.custom.get(TARGET, "")).replace("\0", "") if isinstance(self.custom, dict) else ""

    @property
    def line_item(self) -> str:
        return (self.grades.lineitem or "") if SCORE_SCOPE in self.grades.scope else ""

    @property
    def can_read_results(self) -> bool:
        return RESULT_SCOPE in self.grades.scope
