"""Mailing sign-in links: to whoever asks and is enrolled, and as invitations to a class."""

from __future__ import annotations

from sqlalchemy import select

from quizgen.errors import QuizgenError
from quizgen.grading.results import counted
from quizgen.releases.labels import listed
from quizgen.service.accounts.mail import MailedLink, mail_server, new_link
from quizgen.service.accounts.tables import MAIL_REQUESTS
from quizgen.service.accounts.users import User
from quizgen.service.context import Service
from quizgen.service.courses.reads import enrollments_of_user, get_course, roster_of
from quizgen.service.jobs.model import OUTGOING, Job, Lane, Message, Outcome, Run, chore
from quizgen.service.jobs.queue import add_job

LINK_MINUTES = 30
INVITATION_DAYS = 7
SIGN_IN_MAIL = Lane("sign-in mail", idle_seconds=None)
"""Somebody waits for it, so it does not queue behind invitations or scores."""


class MailSignInLink(Job):
    lane = SIGN_IN_MAIL
    title = "Mailing a sign-in link"
    link: MailedLink

    def run(self, run: Run) -> Outcome:
        text = (
            f"Open this link to sign in. It works once, within {LINK_MINUTES} minutes.\n\n"
            f"{new_link(run.service, self.link, 60 * LINK_MINUTES)}\n\n"
            "If you did not ask for it, you need do nothing.\n"
        )
        with mail_server(run.service.settings) as send:
            if not send(self.link.address, "Your sign-in link for quizgen", text):
                raise QuizgenError(f"The mail server refused the address {self.link.address}.")
        return Outcome()


@chore(every=0)
def queue_sign_in_mail(service: Service) -> None:
    if not service.settings.connections.smtp_url:
        return
    rows, database = MAIL_REQUESTS.c, service.database
    for request in database.rows(select(MAIL_REQUESTS).where(~rows.is_handled).order_by(rows.asked)):
        courses = enrollments_of_user(database, User("", "email", request.address))
        handled = MAIL_REQUESTS.update().where(rows.id == request.id, ~rows.is_handled).values(is_handled=True)
        with database.writing() as connection:
            if connection.execute(handled).rowcount and courses:
                job = MailSignInLink(link=MailedLink(request.address, request.next_page))
                add_job(connection, job, min(courses), "", service.clock())


class MailInvitations(Job):
    """If it is cut off, some get a second invitation, and both work."""

    lane = OUTGOING
    title = "Mailing invitations"
    student: str = ""
    """Empty for the whole class."""

    def run(self, run: Run) -> Outcome:
        service, course = run.service, get_course(run.service.database, run.course)
        everyone = roster_of(service.database, course).students.values()
        students, missed = [student for student in everyone if self.student in ("", student.id)], []
        with mail_server(service.settings) as send:
            for done, student in enumerate(students):
                run.report("Invitations", done, len(students))
                link = student.email and new_link(
                    service, MailedLink(student.email.casefold(), ""), INVITATION_DAYS * 86_400
                )
                text = (
                    f"Your quizzes, homework and grades in {course.title} are here:\n\n{link}\n\n"
                    f"This link works once, within {INVITATION_DAYS} days, and that device then stays signed in. "
                    f"For another link, give your address at {service.settings.url}\n"
                )
                if not (link and send(student.email, f"Sign in to {course.title}", text)):
                    missed.append(student.id)
        messages = [Message(f"The mail server took {counted(len(students) - len(missed), 'invitation')}.")]
        if missed:
            messages.append(Message(f"These have no address, or one that it refused: {listed(missed)}.", "warning"))
        return Outcome(messages=tuple(messages))
