"""The fields of Canvas's replies that quizgen reads. Those that depend on permissions or versions have defaults."""

from __future__ import annotations

from pydantic import AliasChoices, AliasPath, AwareDatetime, BaseModel, Field, JsonValue


class Enrollment(BaseModel):
    course_section_id: int | None = None


class User(BaseModel):
    id: int
    name: str
    email: str | None = None
    sis_user_id: str | None = None
    login_id: str | None = None
    enrollments: tuple[Enrollment, ...] = ()


class Section(BaseModel):
    id: int
    name: str


class Quiz(BaseModel):
    id: int
    title: str
    published: bool
    time_limit: int | None = None
    assignment_id: int | None = None
    migration_id: str | None = None
    unlock_at: AwareDatetime | None = None
    due_at: AwareDatetime | None = None
    lock_at: AwareDatetime | None = None


class ResultView(BaseModel):
    result_view_restricted: bool | None = None


class NewQuizSettings(BaseModel):
    has_time_limit: bool | None = None
    session_time_limit_in_seconds: int | None = None
    result_view_settings: ResultView | None = None


class NewQuiz(BaseModel):
    id: int
    """Its assignment's."""
    title: str
    instructions: str | None = None
    quiz_settings: NewQuizSettings | None = None


class NewEntry(BaseModel):
    item_body: str | None = None


class NewItem(BaseModel):
    id: int
    entry: NewEntry | None = None


class NewReport(BaseModel):
    id: int = Field(validation_alias=AliasChoices(AliasPath("progress", "id"), "id"))
    """Of its progress, which the documentation shows bare and which clients have found wrapped."""


class FailedAccommodation(BaseModel):
    user_id: int
    error: str = "no reason given"


class Accommodations(BaseModel):
    failed: tuple[FailedAccommodation, ...] = ()


class CourseFile(BaseModel):
    id: int
    display_name: str
    hidden: bool | None = None


class Question(BaseModel):
    question_text: str | None = None


class Upload(BaseModel):
    upload_url: str | None = None
    upload_params: dict[str, str | int | None] = {}
    message: str | None = None


class Migration(BaseModel):
    id: int
    workflow_state: str
    pre_attachment: Upload | None = None


class MigrationIssue(BaseModel):
    description: str
    issue_type: str


class Progress(BaseModel):
    id: int
    workflow_state: str
    message: str | None = None
    results: JsonValue = None


class File(BaseModel):
    url: str


class Report(BaseModel):
    id: int
    progress_url: str | None = None
    file: File | None = None


class Assignment(BaseModel):
    id: int
    name: str
    published: bool
    grading_type: str
    points_possible: float | None = None
    due_at: AwareDatetime | None = None
    lock_at: AwareDatetime | None = None
    only_visible_to_overrides: bool | None = None
    post_manually: bool | None = None


class Override(BaseModel):
    id: int
    title: str | None = None
    student_ids: tuple[int, ...] | None = None


class Submission(BaseModel):
    user_id: int
    score: float | None = None
    entered_score: float | None = None
    """The score before any late penalty."""
    excused: bool | None = None


class Done(BaseModel):
    """A reply that says no more than its status."""
