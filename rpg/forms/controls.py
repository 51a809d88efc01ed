"""The HTML of Django's plain inputs and selects, without its three templates for each input and option."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.formats import localize
from django.utils.html import conditional_escape

Widget = Mapping[str, Any]

FOLDER = "django/forms/widgets"
INPUTS = {f"{FOLDER}/{kind}.html" for kind in ("text", "number", "hidden", "checkbox")}
CHOICES = {f"{FOLDER}/{kind}_option.html" for kind in ("radio", "checkbox")}
SELECT, OPTION = f"{FOLDER}/select.html", f"{FOLDER}/select_option.html"


def control_html(template_name: str, widget: Widget) -> str | None:
    """What that template would give, or None if the widget is not a plain one."""
    if template_name in INPUTS or (template_name in CHOICES and not widget.get("wrap_label")):
        value = "" if widget["value"] is None else f' value="{_text(widget["value"])}"'
        return f'<input type="{_text(widget["type"])}" name="{_text(widget["name"])}"{value}{_attrs(widget)}>'
    if template_name == SELECT and all(
        option["template_name"] == OPTION for _, options, _ in widget["optgroups"] for option in options
    ):
        options = "".join(_options(widget))
        return f'<select name="{_text(widget["name"])}"{_attrs(widget)}>{options}\n</select>'
    return None


def _options(select: Widget) -> Iterator[str]:
    for group, options, _ in select["optgroups"]:
        if group:
            yield f'\n  <optgroup label="{_text(localize(group))}">'
        for option in options:
            label = _text(localize(option["label"]))
            yield f'\n  <option value="{_text(option["value"])}"{_attrs(option)}>{label}</option>\n'
        if group:
            yield "\n  </optgroup>"


def _attrs(widget: Widget) -> str:
    return "".join(
        f" {_text(name)}" if value is True else f' {_text(name)}="{_text(value)}"'
        for name, value in widget["attrs"].items()
        if value is not False
    )


def _text(value: object) -> str:
    return conditional_escape(str(value))
