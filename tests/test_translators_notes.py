"""A post's messages reach translators with an example."""

import polib

from scripts.messages import catalog_path, collect, update

SOURCE = """
# Translators: Strike → Ogre: hit, damage 45
line = say(
    _("hit, damage %(damage)s"), damage=45
)
# An ordinary comment.
other = _("miss")
"""
TELL_OUTCOMES = {
    *(f"combat/text/{name}.py" for name in ("actions", "blows", "losses", "turns", "summary", "arithmetic")),
    *(f"thievery/text/{name}.py" for name in ("arithmetic", "log", "loot", "posts", "witnesses")),
}


def test_a_note_goes_into_the_catalog_with_the_next_message_only(tmp_path):
    for name, text in {
        "combat/words.py": SOURCE,
        "templates/page.html": '{# Translators: A button #}\n{% translate "Roll" %}\n{% translate "Undo" %}',
    }.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text, encoding="utf-8")
    update("hu", collect(tmp_path), tmp_path)
    assert {entry.msgid: entry.comment for entry in polib.pofile(str(catalog_path("hu", tmp_path)))} == {
        "hit, damage %(damage)s": "Translators: Strike → Ogre: hit, damage 45",
        "miss": "",
        "Roll": "Translators: A button",
        "Undo": "",
    }


def test_every_outcome_with_a_blank_has_an_example(source_messages):
    told = (message for message, files in source_messages.items() if TELL_OUTCOMES.intersection(files))
    assert [message.text for message in told if "%(" in message.text and not message.note] == []
