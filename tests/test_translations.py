"""Every sentence is translated. When this fails, run scripts/messages.py and fill in the .po files."""

import re

import polib
import pytest
from django.utils import translation

from scripts.messages import PLURAL_FORMS, Message, catalog_path

# A lone percent sign counts, because it breaks a message that has blanks.
BLANK = re.compile(r"%\(\w+\)[\d.]*[a-z]|%%|%|\{\w*\}")


@pytest.fixture(scope="module")
def in_the_source(source_messages):
    return set(source_messages)


@pytest.fixture(scope="module", params=PLURAL_FORMS)
def language(request):
    return request.param


@pytest.fixture(scope="module")
def catalog(language):
    assert catalog_path(language).exists(), "There is no catalog yet. Run scripts/messages.py."
    return polib.pofile(str(catalog_path(language)))


def blanks(text):
    return set(BLANK.findall(text))


def test_the_catalog_has_every_message_of_the_source(catalog, in_the_source):
    assert sorted(in_the_source - set(map(Message.of, catalog))) == []


def test_the_catalog_has_nothing_stale(catalog, in_the_source):
    assert [
        entry.msgid for entry in catalog if entry.obsolete or Message.of(entry) not in in_the_source
    ] == []


def test_nothing_is_untranslated_or_fuzzy(catalog):
    assert [entry.msgid for entry in catalog if not entry.translated()] == []


def test_a_plural_has_each_of_the_languages_forms(catalog, language):
    forms = list(range(PLURAL_FORMS[language][0]))
    assert [
        entry.msgid for entry in catalog if entry.msgid_plural and sorted(entry.msgstr_plural) != forms
    ] == []


def test_a_translation_has_the_blanks_of_its_message(catalog, language):
    mismatched = []
    for entry in catalog.translated_entries():
        for form, text in (entry.msgstr_plural or {0: entry.msgstr}).items():
            allowed = [blanks(entry.msgid_plural or entry.msgid)]
            # Russian's first form also serves 21, so only Hungarian's may leave the number out.
            if language == "hu" and form == 0:
                allowed.append(blanks(entry.msgid))
            if blanks(text) not in allowed:
                mismatched.append(text)
    assert mismatched == []


def test_the_compiled_catalog_is_up_to_date(catalog, language):
    def shown(entry):
        if entry.msgctxt:
            return translation.pgettext(entry.msgctxt, entry.msgid)
        return translation.gettext(entry.msgid)

    plain = [entry for entry in catalog.translated_entries() if not entry.msgid_plural]
    with translation.override(language):
        assert [entry.msgid for entry in plain if shown(entry) != entry.msgstr] == []
