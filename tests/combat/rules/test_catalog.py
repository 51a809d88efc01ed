from dataclasses import fields

import pytest

from combat.rules.catalog.references import Dangling, dangling
from combat.rules.catalog.rulebook import TABLES, Rulebook
from combat.rules.catalog.sources import NUMBERS, source_of_row
from rpg.core.schema import Malformed, Schema

SCHEMA = Schema(Rulebook)


def test_every_number_says_where_it_comes_from():
    assert [*NUMBERS, *TABLES] == [field.name for field in fields(Rulebook)]


def test_a_row_says_where_it_comes_from_unless_the_gm_made_it():
    assert [source_of_row("arrows", key) for key in ("serrated", "blunt", "mine")] == [
        "rulebook",
        "reading",
        None,
    ]


def test_the_built_in_rows_name_only_rows_that_exist():
    assert list(dangling(Rulebook())) == []
    assert Dangling("arrows", "chain", "immobilised") in dangling(Rulebook(statuses={}))


@pytest.mark.parametrize("ratio", ["1e999999999", "1/0", "-1", "1001", True, None, "", [1]])
def test_a_multiplier_that_is_not_one_is_refused(ratio):
    with pytest.raises(Malformed, match=r"^defend: "):
        SCHEMA.load({"defend": ratio})
