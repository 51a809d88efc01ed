import gettext

import polib
import pytest

from scripts.messages import Message, catalog_path, collect, update

PYTHON = """
class Refusal(Exception):
    def __init__(self, message, /, **blanks): ...
class Stale(Refusal): ...
class VeryStale(Stale): ...
class Malformed(Refusal):
    def __init__(self, place):
        super().__init__("At %(place)s.", place=place)

gettext_lazy("Lazy")
pgettext_lazy("potion", "green")
ngettext("%(n)s die", "%(n)s dice", n)
npgettext("map", "a cell", "cells", n)
_(computed)
Refusal("Too far" " for %(who)s.", who=_("Nested"))
VeryStale("This one" if late else "That one")
Malformed("rounds[1]")
"""
TEMPLATE = """
    <p title="it's">{% translate "Plain" %}
  {% tab "home" seat _("In a tag") %} {{ name|default:_("In a filter") }}
 {% translate "Roll" context "verb" %}
{% blocktranslate trimmed count n=n %}
  One ő
{% plural %}
  {{ n }} at 5%
{% endblocktranslate %}
"""


@pytest.fixture
def root(tmp_path):
    for name, source in (("rpg/game.py", PYTHON), ("templates/page.html", TEMPLATE)):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(source, encoding="utf-8")
    return tmp_path


def found_in(root, file):
    return {message for message, files in collect(root).items() if files == [file]}


def test_python_gives_the_gettext_family_and_refusals(root):
    assert found_in(root, "rpg/game.py") == {
        *map(Message, ["At %(place)s.", "Lazy", "Too far for %(who)s.", "Nested", "This one", "That one"]),
        Message("green", context="potion"),
        Message("%(n)s die", plural="%(n)s dice"),
        Message("a cell", context="map", plural="cells"),
    }


def test_templates_give_tags_blocks_and_arguments(root):
    assert found_in(root, "templates/page.html") == {
        *map(Message, ["Plain", "In a tag", "In a filter"]),
        Message("Roll", context="verb"),
        Message("One ő", plural="%(n)s at 5%%"),
    }


def test_an_update_keeps_translations_drops_the_unused_and_compiles(root):
    path = catalog_path("ru", root)
    catalog = update("ru", collect(root), root)
    catalog.find("%(n)s die").msgstr_plural = {0: "кубик", 1: "кубика", 2: "кубиков"}
    catalog.append(polib.POEntry(msgid="Gone", msgstr="Нет"))
    catalog.save(str(path))

    update("ru", collect(root), root)
    first = path.read_bytes()
    update("ru", collect(root), root)

    assert path.read_bytes() == first
    assert b"Gone" not in first
    russian = gettext.translation("django", root / "rpg/locale", ["ru"])
    forms = [russian.ngettext("%(n)s die", "%(n)s dice", n) for n in (21, 3, 12)]
    assert forms == ["кубик", "кубика", "кубиков"]
