"""Has glibc give freed memory back to the system, which it does only when asked."""

import ctypes
import sys
from contextlib import suppress

_M_ARENA_MAX = -8  # from malloc.h


def share_between_threads() -> None:
    """Else each thread gets a heap of its own, which no other can use and which is never fully trimmed."""
    _glibc("mallopt", _M_ARENA_MAX, 1)


def trim() -> None:
    _glibc("malloc_trim", 0)


def _glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(AttributeError):  # under another C library
            getattr(ctypes.CDLL(None), function)(*arguments)
