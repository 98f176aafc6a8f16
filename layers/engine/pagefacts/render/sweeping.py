"""Leaves nothing of one render for the next, in a Linux process whose only work is to render.

Code that has broken out of Chromium runs as this process's user, and could otherwise stay behind.
"""

import ctypes
import logging
import os
import signal
import stat
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

_PR_SET_DUMPABLE = 4
_PR_SET_CHILD_SUBREAPER = 36
_ROUNDS = 50


def guard_this_process() -> None:
    """Others of its user can no longer read or change its memory, and no descendant can leave it by forking twice."""
    libc = ctypes.CDLL(None, use_errno=True)
    for option, value in ((_PR_SET_DUMPABLE, 0), (_PR_SET_CHILD_SUBREAPER, 1)):
        if libc.prctl(option, value, 0, 0, 0):
            logging.getLogger("pagefacts").warning("prctl(%d) was refused: %s", option, os.strerror(ctypes.get_errno()))


def end_descendants() -> bool:
    """Whether none is left. One may fork while its parent is being killed, hence the rounds."""
    for _ in range(_ROUNDS):
        if not (found := _descendants()):
            return True
        for pid in found:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        # Parents come first, and each that ends hands its children to this process.
        for pid in found:
            with suppress(ChildProcessError):
                os.waitpid(pid, 0)
    return False


def empty(folder: Path) -> bool:
    """Whether nothing of this user's is left in it."""
    for entry in _own_entries(folder):
        with suppress(OSError, RecursionError):
            _remove(entry)
    return not _own_entries(folder)


def _descendants() -> list[int]:
    children = defaultdict(list)
    for status in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, IndexError):
            # The program's name comes before the last bracket, and may hold anything.
            children[int(status.read_bytes().rpartition(b")")[2].split()[1])].append(int(status.parent.name))
    found = children.pop(os.getpid(), [])
    for pid in found:
        found.extend(children.pop(pid, []))
    return found


def _own_entries(folder: Path) -> list[Path]:
    return [entry for entry in folder.iterdir() if entry.lstat().st_uid == os.geteuid()]


def _remove(entry: Path) -> None:
    if not stat.S_ISDIR(entry.lstat().st_mode):
        entry.unlink()
        return
    # A folder may have been locked against its own user.
    entry.chmod(stat.S_IRWXU)
    for inside in entry.iterdir():
        _remove(inside)
    entry.rmdir()
