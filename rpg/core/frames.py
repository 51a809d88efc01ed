"""Room for call frames, so that Python need not ask the system for it again and again.

CPython keeps frames in blocks of 16 KB. It maps a new block each time a call crosses the end of one, and
unmaps it when that call returns. A loop at that depth does so many times for one page.
"""

from collections.abc import Callable
from typing import TypeVar

Function = TypeVar("Function", bound=Callable[..., object])


def with_room_for_frames(function: Function) -> Function:
    """Make the function's own frame so large that it gets a block of 1 MB, with room for all below it."""
    function.__code__ = function.__code__.replace(co_stacksize=70_000)
    return function
