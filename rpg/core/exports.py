"""Reading an exported record from bytes that nobody vouches for."""

import codecs
import json
from typing import Any, NoReturn

from rpg.core import limits
from rpg.core.refusals import Refusal

FORMAT = 1


class NotAnExport(Refusal):
    """The file cannot be read as a record at all, so there is nothing to call intact or not."""


def load(content: bytes) -> Any:
    """A file's JSON data. It may have a byte-order mark, or be UTF-16 as Windows PowerShell's `>` writes."""
    utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if utf16 else "utf-8-sig")
        data = json.loads(text, object_pairs_hook=_without_repeats, parse_constant=no_constant)
        _check_values(data)
    except UnicodeError:
        raise NotAnExport("The file is not UTF-8 or UTF-16 text.") from None
    except json.JSONDecodeError as error:
        raise NotAnExport(
            "The file is not JSON, or is cut short: see line %(line)s.", line=error.lineno
        ) from None
    except ValueError:
        raise NotAnExport("The file holds a number that cannot be read.") from None
    except RecursionError:
        raise _too_deep() from None
    return data


def parts_of(data: Any) -> tuple[str, list[Any]]:
    """The campaign's id, and its entries as yet unchecked."""
    match data:
        case {"format": int(version)} if type(version) is int and version != FORMAT:
            raise NotAnExport("The file is in a format that this version cannot read.")
        case {"format": int(version), "campaign": {"id": str(campaign)}, "entries": list(entries)}:
            if type(version) is int:
                return campaign, entries
    raise NotAnExport("The file is not a Rollbook export.")


def no_constant(name: str) -> NoReturn:
    """Python reads `NaN` and `Infinity`, which JSON does not have."""
    raise ValueError(name)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """With a key given twice, a person and a program could each read a different value."""
    members = dict(pairs)
    if len(members) < len(pairs):
        raise NotAnExport("The file gives the same key twice.")
    return members


def _check_values(data: Any) -> None:
    """Leave nothing in `data` that would break whatever stores or prints it."""
    level = [data]
    for _ in range(limits.NESTING + 1):
        below: list[Any] = []
        for value in level:
            if isinstance(value, str):
                value.encode()  # A lone surrogate raises here.
            elif isinstance(value, dict):
                below += (*value, *value.values())
            elif isinstance(value, list):
                below += value
        level = below
    if level:
        raise _too_deep()


def _too_deep() -> NotAnExport:
    return NotAnExport("The file is nested more than %(limit)s levels deep.", limit=limits.NESTING)
