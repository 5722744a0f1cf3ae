"""Reading filled-in papers from scans and photos. All but this module and `outcomes` need the `scan` extra."""

from importlib.util import find_spec
from pathlib import PurePath

from quizgen.errors import QuizgenError

HOW_TO_INSTALL = "Run: pip install 'quizgen-ml[scan]'"


def is_visible(path: PurePath) -> bool:
    """A folder or a zip also holds what the system put there."""
    return not any(step.lower().startswith((".", "__macosx", "thumbs.db")) for step in path.parts if step != "..")


def is_installed() -> bool:
    return all(map(find_spec, ("cv2", "PIL", "threadpoolctl", "zxingcpp")))


def require_extra() -> None:
    if not is_installed():
        raise QuizgenError(f"Reading scans needs the scan extra. {HOW_TO_INSTALL}")
