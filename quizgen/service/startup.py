"""Opening the service's database, and bringing what is in it up to date."""

from __future__ import annotations

import time
from collections.abc import Callable
from pathlib import Path

from quizgen.errors import Place, QuizgenError
from quizgen.service.accounts.mail import check_mail_settings
from quizgen.service.accounts.oidc import check_oidc_settings
from quizgen.service.accounts.users import find_owner
from quizgen.service.assignments.releases import index_missing_releases
from quizgen.service.context import Service, Settings
from quizgen.service.courses.actions import change_course, create_course, ensure_owner
from quizgen.service.courses.model import Course
from quizgen.service.courses.reads import all_courses, get_course
from quizgen.service.db.engine import open_database
from quizgen.service.features import load_modules
from quizgen.service.terms.jobs import apply_folder_to_empty_course


def _bind_folder(service: Service, folder: Path) -> Course:
    """Give the folder to one course: the one that had it, the only one, one whose folder has moved, or a new one."""
    database, path = service.database, str(folder.resolve())
    courses = [course for course in all_courses(database) if not course.is_archived or course.folder == path]
    candidates = (
        *(course.id for course in courses if course.folder == path),
        *(course.id for course in courses if len(courses) == 1 and not course.folder),
        *(course.id for course in courses if course.folder and not Path(course.folder).is_dir()),
    )
    title, owner = folder.resolve().name, find_owner(database)
    course = candidates[0] if candidates else create_course(database, title, "", owner, service.clock())
    change_course(database, course, folder=path)
    return get_course(database, course)


def open_service(settings: Settings, clock: Callable[[], float] = time.time) -> Service:
    for folder in settings.banks:
        if not folder.is_dir():
            raise QuizgenError("there is no such folder.", Place(str(folder)))
    check_mail_settings(settings)
    check_oidc_settings(settings)
    load_modules("jobs")
    service = Service(open_database(settings.data, settings.database_url), settings, clock)
    ensure_owner(service.database, clock())
    index_missing_releases(service.database)
    if settings.course_folder:
        course = _bind_folder(service, settings.course_folder)
        apply_folder_to_empty_course(service, course, settings.course_folder)
    return service
