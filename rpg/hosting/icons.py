"""Lucide's icons as SVG. Its own template tag reads the index of its whole archive again for each one."""

from functools import cache
from importlib.resources import files
from io import BytesIO
from zipfile import ZipFile


def icon_shapes(name: str) -> str:
    """The elements inside an icon's `<svg>`, which is 24 units wide and high."""
    source = _archive().read(f"{name}.svg").decode()
    inside = source.partition(">")[2].rpartition("</svg>")[0]
    return " ".join(inside.split()).replace("> <", "><")


@cache
def _archive() -> ZipFile:
    return ZipFile(BytesIO((files("lucide") / "lucide.zip").read_bytes()))
