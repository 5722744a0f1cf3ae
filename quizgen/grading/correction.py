"""What every correction has in common. The corrections themselves are the classes in `corrections/`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

KINDS: dict[str, type[Correction]] = {}
"""Each class of correction, under the name that its JSON form carries. A class adds itself by setting `kind`."""


@dataclass(frozen=True, slots=True)
class KeptScore:
    """A score that `--keep-higher` stopped from falling."""

    student: str
    question: str
    part: str
    score: float
    points: float | None = None
    """What the part was worth then. None stands for what it was first worth."""


@dataclass(frozen=True, kw_only=True)
class Correction:
    """One recorded decision about the grades."""

    kind: ClassVar[str]
    instead_of_undo: ClassVar[str] = ""
    """If it cannot be undone, what to do instead."""

    summary: str
    who: str = ""
    when: str = ""
    why: str = ""
    """The reason, which the students concerned see."""
    staff_note: str = ""
    """A reason that students do not see."""
    review_item: str = ""
    """The item of the review queue that it answers, if any."""
    keeps_higher: bool = False
    kept: tuple[KeptScore, ...] = ()

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls) and KINDS.setdefault(cls.kind, cls) is not cls:
            raise TypeError(f'two classes of correction have the kind "{cls.kind}"')

    @property
    def removes_points(self) -> bool:
        """Whether it takes parts out of a student's maximum."""
        return False

    @property
    def undone_number(self) -> int | None:
        """The number, from 1, of the correction that this one undoes."""
        return None

    @property
    def withdrawn_uploads(self) -> tuple[int, ...]:
        """The numbers, from 1, of the imported files that no longer count."""
        return ()

    @property
    def withdrawn_students(self) -> tuple[str, ...]:
        return ()

    def with_reason(self, note: str) -> str:
        """Return what a student is told of a changed mark."""
        return f"{note} Reason: {self.why}" if self.why else note
