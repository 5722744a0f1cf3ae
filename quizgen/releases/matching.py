"""Recognising, in a later roster, the students who are known already."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from quizgen.errors import QuizgenError
from quizgen.releases.model import Student
from quizgen.releases.rosters import DETAILS, ID_NAMES, StudentIndex, identifiers
from quizgen.tables.reading import heading


def match_known(
    roster: Sequence[Student], known: Mapping[str, Student], cleared: Collection[str] = ()
) -> list[Student]:
    """Give known students their id and paper, even if this roster leads with another id.

    A roster from another platform lacks the room and the extra time, so an empty detail stays as it was, unless it is
    among `cleared`.
    """
    index = {key: student for student in known.values() for key in _keys(student)}
    taken, blank, matched = {student.id for student in roster}, Student(""), []
    for student in roster:
        old = known.get(student.id)
        if old is None and (key := next((key for key in _keys(student) if key in index), None)):
            old, kind = index[key], ID_NAMES[key[0]]
            if old.id in taken or _are_different_people(old, student):
                raise QuizgenError(
                    f'{student.id} has the {kind} "{key[1]}", as {old.id} already does. If they are one student, use '
                    f'the id "{old.id}". If not, give each their own {kind}.'
                )
            taken.add(old.id)
        if old:
            given = (name for name in DETAILS if name in cleared or getattr(student, name) != getattr(blank, name))
            student = replace(old, **{name: getattr(student, name) for name in given}, ids=old.ids | student.ids)
        matched.append(student)
    return matched


def _keys(student: Student) -> list[tuple[str, str]]:
    ids = [*identifiers(student).items(), *(("id", student.ids.get(kind, "")) for kind in ("sis", "login"))]
    return [(kind, value.casefold()) for kind, value in ids if value]


def _are_different_people(first: Student, second: Student) -> bool:
    """Say whether two students who share one identifier are told apart by another, or by their names."""
    ours, theirs = _stable_ids(first), _stable_ids(second)
    if set(ours.values()) & set(theirs.values()):
        return any(ours[kind] != theirs[kind] for kind in ours.keys() & theirs.keys() - {"id"})
    words = [set(heading(student.name).split()) for student in (first, second)]
    return bool(ours.keys() & theirs.keys()) or not (words[0] <= words[1] or words[1] <= words[0])


def _stable_ids(student: Student) -> dict[str, str]:
    ids = {kind: value.casefold() for kind, value in identifiers(student).items()}
    # The leading id of a platform's roster is only a copy of one of its other ids.
    is_copy = list(ids.values()).count(ids["id"]) > 1
    return {kind: ids[kind] for kind in ("id", "sis", "canvas") if kind in ids and not (kind == "id" and is_copy)}


def _lost_zeros(roster: Sequence[Student], known: Mapping[str, Student]) -> dict[str, str]:
    """Return the known id for each new one that differs from it only in leading zeros."""
    listed = {student.id for student in roster}
    unlisted = StudentIndex(student for student in known.values() if student.id not in listed)
    unmatched = (new for new in sorted(listed - known.keys()) if not unlisted.matches({"id": new}))
    return {new: near[0].id for new in unmatched if len(near := unlisted.without_zeros(new)) == 1}


def with_zeros_restored(
    roster: Sequence[Student], known: Mapping[str, Student], *, agreed: bool, advice: str, command_hint: str = ""
) -> list[Student]:
    """Return a roster with each id as it is known, where a spreadsheet has dropped its leading zeros.

    Unless that is `agreed`, or an email or a login proves it, the roster is refused with the advice.
    """
    meant, index = _lost_zeros(roster, known), StudentIndex(known.values())
    unproven = {
        student.id: meant[student.id]
        for student in roster
        if student.id in meant and [old.id for old in index.matches(identifiers(student))] != [meant[student.id]]
    }
    if unproven and not agreed:
        example = " for ".join(next(iter(unproven.items())))
        raise QuizgenError(
            f"{len(unproven):,} of the roster's ids differ from earlier ones only in leading zeros ({example}), which "
            f"spreadsheets drop. {advice}, or if they are other students, list both.",
            command_hint=command_hint,
        )
    return [replace(student, id=meant.get(student.id, student.id)) for student in roster]
