"""A character's identity and goods."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rpg.core import limits
from rpg.core.goods import COLOURS, GOLD, Good
from rpg.forms.base import RecordedForm
from rpg.forms.fields import LineField, ReasonField, WholeField
from rpg.goods import good_name, known_goods, usual_spelling
from rpg.models import Character

# The choices that the form's `name` completes.
UNNAMED = (Good("item"), *(Good("potion", colour=colour) for colour in COLOURS))


class CharacterForm(RecordedForm[Character]):
    class Meta:
        model = Character
        fields = ["name", "player", "npc", "hidden", "notes", "archived"]
        help_texts = {
            "notes": _("Players never see these."),
            "archived": _("Leaves the lists, and the player's link stops working. The history stays."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance._state.adding:
            del self.fields["archived"]

    def clean_name(self) -> str:
        return unused_name(self.instance, self.cleaned_data["name"])


def unused_name(character: Character, name: str) -> str:
    others = Character.objects.filter(campaign=character.campaign_id).exclude(pk=character.pk)
    taken = (other.casefold() for other in others.values_list("name", flat=True))
    if name != character.name and name.casefold() in taken:
        raise forms.ValidationError(_("This campaign already has a character of that name."))
    return name


class GoodsForm(forms.Form):
    """An amount to add or take. Nobody sets a total, since a theft may have changed it meanwhile."""

    prefix = "goods"

    seen = forms.IntegerField(widget=forms.HiddenInput, min_value=0)
    good = forms.ChoiceField(label=_("What"))
    name = LineField(
        label=_("Name"),
        required=False,
        max_length=limits.NAME,
        help_text=_("Only for a new item, or for a potion whose kind is known."),
    )
    amount = WholeField(label=_("Amount"), min_value=1, max_value=limits.AMOUNT)
    reason = ReasonField(required=False)

    def __init__(self, data: Any = None, *, character: Character) -> None:
        super().__init__(data, initial={"seen": character.revision})
        self.character = character
        self.goods, self.fields["good"].choices = offered_goods(character)  # type: ignore[attr-defined]

    def clean(self) -> None:
        if "good" in self.cleaned_data and "name" in self.cleaned_data:
            chosen = self.goods[self.cleaned_data["good"]]
            try:
                self.cleaned_data["good"] = named_good(self.character, chosen, self.cleaned_data["name"])
            except forms.ValidationError as error:
                self.add_error("name", error)

    def changes(self) -> dict[Good, int]:
        sign = -1 if "take" in self.data else 1
        return {self.cleaned_data["good"]: sign * self.cleaned_data["amount"]}


def offered_goods(character: Character) -> tuple[dict[str, Good], list[tuple[str, list[tuple[str, str]]]]]:
    """Goods by key, and the same keys as a select's groups."""
    held = sorted(holding.good for holding in character.holdings.all())
    groups: list[tuple[Any, Iterable[Good]]] = [
        (pgettext_lazy("goods", "Carried"), [GOLD, *held]),
        (pgettext_lazy("goods", "Something new"), UNNAMED),
        (pgettext_lazy("goods", "From the rules"), known_goods(character.campaign)),
    ]
    goods: dict[str, Good] = {}
    choices = []
    for label, members in groups:
        fresh = {key: good for good in members if (key := _key(good)) not in goods}
        goods |= fresh
        if fresh:
            choices.append((str(label), [(key, good_name(good)) for key, good in fresh.items()]))
    return goods, choices


def named_good(character: Character, chosen: Good, name: str) -> Good:
    if name and chosen not in UNNAMED:
        raise forms.ValidationError(_("Leave the name empty, or choose “Item” or a potion's colour."))
    if not name and chosen == Good("item"):
        raise forms.ValidationError(_("An item needs a name."))
    return usual_spelling(character, Good(chosen.kind, name, chosen.colour)) if name else chosen


def _key(good: Good) -> str:
    return f"{good.kind}:{good.colour}:{good.name}"
