"""The demo's posts, in each language, keep every rule of every forum."""

import pytest

from rpg.access import Actor, Seat
from rpg.markup import forum
from rpg.markup.columns import width
from rpg.markup.dialects import DIALECTS
from rpg.services.accounts import demo_owner
from rpg.services.campaigns import add_demo
from rpg.text.posts import PostWriter
from tests.markup_checks import assert_clean, code_lines, smiley_traps


@pytest.mark.parametrize("language", ["en", "hu", "ru"])
def test_every_post_is_clean_and_fits_a_phone(db, language):
    campaign = add_demo(owner=demo_owner(), language=language)
    writer = PostWriter(Seat(campaign.gm_door, "gm", campaign, Actor("GM")))
    documents = [post.document for entry in campaign.entries.all() for post in writer.posts(entry)]
    assert len(documents) > 10
    for usual in DIALECTS.values():
        for dialect in {usual, usual.with_switches(tables=False, lists=False)}:
            for part in (part for document in documents for part in forum.render(document, dialect)):
                assert_clean(part, dialect)
                assert dialect.markup == "text" or smiley_traps(part) == [], part
                assert [line for line in code_lines(part) if width(line) > 32] == []
