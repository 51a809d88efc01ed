import pytest
from lucide.templatetags.lucide import lucide

from rpg.templatetags.pictures import icon


@pytest.mark.parametrize("name", ["dices", "circle-user", "ambulance"])
def test_an_icon_is_what_lucides_own_tag_draws(name):
    """The ambulance has an element that spans lines."""
    theirs = lucide(name, size=None, aria_hidden="true", **{"class": "icon"})
    assert icon(name) == "".join(map(str.strip, theirs.splitlines()))
