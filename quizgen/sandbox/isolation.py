"""The two ways to start the harness apart from everything else. It adds its own limits and a seccomp filter."""

from __future__ import annotations

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from quizgen.sandbox.libraries import SandboxError, library_files

HOW_TO_INSTALL = "Programs run on Linux, with bubblewrap and libseccomp: apt install bubblewrap libseccomp2"
Sandbox = Callable[[tuple[str, ...]], "subprocess.Popen[bytes]"]
"""Starts the harness with these libraries."""
_NOBODY = 65534
_FIRST_USER = 61000
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "JOBLIB_MULTIPROCESSING": "0", **_ONE_THREAD}


@cache
def _python_command() -> list[str]:
    # Outside any virtual environment, and with -S, Python finds only its standard library.
    executable = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
    return [str(executable), "-S", "-B", "-c", Path(__file__).with_name("harness.py").read_text(encoding="utf-8")]


def _start(command: Sequence[str], packages: str, user: int | None = None) -> subprocess.Popen[bytes]:
    pipe = subprocess.PIPE
    return subprocess.Popen(
        command,
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        cwd="/",
        env={**_ENVIRONMENT, "PYTHONPATH": packages},
        start_new_session=True,
        user=user,
        group=user,
        extra_groups=None if user is None else [],
    )


@cache
def _system_mounts() -> list[str]:
    """Return bubblewrap's options for Python and the system's shared libraries, with no installed package showing."""
    folders = dict.fromkeys(
        Path(name) for name in ("/usr/lib", "/usr/lib64", "/lib", "/lib64", f"{sys.base_prefix}/lib")
    )

    def mounts() -> Iterator[tuple[str, ...]]:
        bound = [folder for folder in folders if folder.is_dir() and not folder.is_symlink()]
        for folder in folders:
            if folder.is_symlink():
                yield "--symlink", str(folder.readlink()), str(folder)
        # Debian's numpy finds its linear algebra through /etc/alternatives.
        for path in (*bound, _python_command()[0], "/etc/ld.so.cache", "/etc/alternatives"):
            yield "--ro-bind-try", str(path), str(path)
        installed = [found for folder in bound for found in folder.glob("python*/*-packages")]
        for packages in dict.fromkeys(path.resolve() for path in (*installed, *map(Path, site.getsitepackages()))):
            if packages.is_dir() and any(packages.is_relative_to(folder) for folder in bound):
                yield "--tmpfs", str(packages), "--remount-ro", str(packages)

    return [word for mount in mounts() for word in mount]


def start_in_bubblewrap(libraries: tuple[str, ...]) -> subprocess.Popen[bytes]:
    """The program gets namespaces of its own, no network, and a read-only disk that holds only Python."""
    if sys.platform != "linux" or not (bwrap := shutil.which("bwrap")):
        raise SandboxError(f"there is no sandbox here. {HOW_TO_INSTALL}")
    command = [bwrap, "--unshare-all", "--unshare-user", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    command += ["--uid", str(_NOBODY), "--gid", str(_NOBODY), "--hostname", "sandbox", *_system_mounts()]
    for name, path in library_files(libraries).items():
        command += ["--ro-bind", str(path), f"/packages/{name}"]
    command += ["--dir", "/work", "--chdir", "/work", "--remount-ro", "/"]
    return _start([*command, *_python_command()], "/packages")


@dataclass(frozen=True)
class OtherUser:
    """For Gradescope's container, which holds one submission and runs as root, but allows no namespaces.

    Each set of libraries was installed in a folder of its own, which only its own user may enter.
    """

    root: Path
    """Holds the keys, the results and the folder `libraries`."""
    library_sets: Sequence[tuple[str, ...]]

    def __call__(self, libraries: tuple[str, ...]) -> subprocess.Popen[bytes]:
        for path in self.root.iterdir():
            path.chmod(0o711 if path.name == "libraries" else path.stat().st_mode & 0o700)
        for number, _ in enumerate(self.library_sets):
            os.chown(self.root / "libraries" / str(number), 0, _FIRST_USER + number)
            (self.root / "libraries" / str(number)).chmod(0o750)
        number = self.library_sets.index(libraries)
        return _start(_python_command(), str(self.root / "libraries" / str(number)), _FIRST_USER + number)
