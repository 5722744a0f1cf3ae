"""Who cast each vote. Those whom the roster does not know are listed in a file, where a person can name them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from quizgen.errors import QuizgenError
from quizgen.files import read_bytes
from quizgen.polls.votes import Vote
from quizgen.releases.model import Student
from quizgen.releases.rosters import StudentIndex
from quizgen.tables.reading import MAX_TABLE_BYTES, parse_table

NOBODY = "nobody"
_MOST_HINTS = 200


class Voters:
    def __init__(self, roster: Sequence[Student], decisions: Sequence[Path]) -> None:
        """`decisions` are the files of unknown voters that earlier runs may have written. A later one prevails."""
        self._roster, self._index = roster, StudentIndex(roster)
        self.students = {student.id: student for student in roster}
        self.anonymous = 0
        self._unknown: dict[str, Vote] = {}
        self._counts: Counter[str] = Counter()
        self._decided: dict[str, tuple[str, str]] = {}
        self._guests: dict[str, str] = {}
        for path in filter(Path.is_file, decisions):
            self.read_decisions(read_bytes(path, MAX_TABLE_BYTES), str(path))

    def read_decisions(self, data: bytes, name: str) -> None:
        columns = ("respondent", "belongs to")
        table = parse_table(
            data, name, lambda names: set(columns) <= set(names), 'It needs "respondent" and "belongs_to".'
        )
        respondent, owner = map(table.column, columns)
        for row in (row for row in table.rows if row[owner]):
            student = self._index.find(row[owner])
            if self._roster and student is None and row[owner].casefold() != NOBODY:
                message = f'nobody on the roster is "{row[owner]}". Write an id, an email, or "{NOBODY}".'
                raise QuizgenError(message, table.place(row))
            self._decided[row[respondent].casefold()] = row[respondent], student.id if student else row[owner]

    def voter(self, vote: Vote) -> str:
        """Return a student's id, or for anyone else a name that no student has."""
        label = _label(vote)
        if not label:
            self.anonymous += 1
            return f"\0{vote.place}"
        if not self._roster:
            voter = self._guests.setdefault(label.casefold(), label)
            self.students.setdefault(voter, Student(voter, vote.name, label if "@" in label else ""))
            return voter
        if len(found := self._index.matches(vote.ids)) == 1:
            return found[0].id
        self._unknown.setdefault(label.casefold(), vote)
        self._counts[label.casefold()] += 1
        owner = self._decided.get(label.casefold(), ("", ""))[1]
        return owner if owner in self.students else f"\0{label.casefold()}"

    @property
    def undecided(self) -> list[str]:
        return [_label(vote) for key, vote in self._unknown.items() if key not in self._decided]

    def rows(self) -> Iterator[tuple[object, ...]]:
        """Yield the file of unknown voters. It keeps every earlier decision."""
        yield "respondent", "belongs_to", "name", "votes", "first_seen", "hint"
        for number, (key, vote) in enumerate(self._unknown.items()):
            owner = self._decided.get(key, ("", ""))[1]
            hint = self._hint(vote) if not owner and number < _MOST_HINTS else ""
            yield _label(vote), owner, vote.name, self._counts[key], vote.place, hint
        yield from (decision for key, decision in self._decided.items() if key not in self._unknown)

    def _hint(self, vote: Vote) -> str:
        if found := self._index.matches(vote.ids):
            return f"Its ids fit several students: {', '.join(student.id for student in found)}."
        near = [student for value in vote.ids.values() for student in self._index.without_zeros(value)]
        words = sorted(vote.name.casefold().replace(",", " ").split())
        near += [
            student
            for student in self._roster
            if words and sorted(student.name.casefold().replace(",", " ").split()) == words
        ]
        user = _label(vote).partition("@")[0].casefold()
        near += [
            student
            for student in self._roster
            if user in (student.id.casefold(), student.email.partition("@")[0].casefold())
        ]
        return f"Is it {' or '.join(dict.fromkeys(student.id for student in near))}?" if near else ""


def _label(vote: Vote) -> str:
    return vote.ids.get("email") or next(iter(vote.ids.values()), vote.name)
