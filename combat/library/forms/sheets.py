"""A character's sheet or a creature, and the loadouts that go with it."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from combat.library.fields import NOTHING
from combat.models import CombatSheet, Creature, Loadout, Weapon
from combat.models.stats import LOADOUT_STATS, TRAITS, VITALS, LoadoutColumns, Slot
from combat.wording import EDGES, WEAPONS
from rpg.core.text import fold
from rpg.forms.base import RecordedForm

WEAPON = ("name", "kind", "edge", "range")


def check_names(names: Iterable[str]) -> None:
    """A fight knows a weapon by its name."""
    folded = [fold(name) for name in names if name]
    if len(set(folded)) < len(folded):
        raise ValidationError(_("Give the two weapons different names."))


class CombatSheetForm(RecordedForm[CombatSheet]):
    class Meta:
        model = CombatSheet
        fields = (*VITALS, "shooting", "armour_class", "shield", "commander", "hidden", "hp_left", "mp_left")


class CreatureForm(RecordedForm[Creature]):
    class Meta:
        model = Creature
        fields = ("name", "rank", "width", "height", *VITALS, *TRAITS, "hidden", "illusion", "archived")


class LoadoutForm(RecordedForm[Loadout]):
    """The admin's, where the slot is chosen."""

    class Meta:
        model = Loadout
        fields = ("slot", *WEAPON, *LOADOUT_STATS)


class LoadoutFormSet(forms.BaseInlineFormSet[Any, Any, Any]):
    def clean(self) -> None:
        super().clean()
        check_names(form.instance.name for form in self.forms)


class SlotForm(RecordedForm[Any]):
    """One slot on a sheet's page. A weapon that is in the library needs only its name and the stats."""

    instance: LoadoutColumns

    class Meta:
        model = Loadout
        fields = (*WEAPON, *LOADOUT_STATS)

    def __init__(self, data: Any, *, instance: LoadoutColumns, library: Mapping[str, Weapon]) -> None:
        super().__init__(data, instance=instance, prefix=f"slot{instance.slot}", use_required_attribute=False)
        self.library = library
        self.is_new = instance._state.adding
        for stat in LOADOUT_STATS:
            self.fields[stat].required = False
        if instance.slot == Slot.UNARMED:
            for name in WEAPON:
                del self.fields[name]
            return
        self.fields["name"].widget.attrs |= {"list": "weapons", "autocomplete": "off", "data-weapon": ""}
        for name, words in (("kind", WEAPONS), ("edge", EDGES)):
            self.fields[name].widget = forms.Select(choices=[NOTHING, *words.items()])
        if not self.is_new:
            self.fields["remove"] = forms.BooleanField(label=_("Remove this weapon"), required=False)

    @property
    def title(self) -> str:
        return str(Slot(self.instance.slot).label)

    @property
    def is_open(self) -> bool:
        """Whether the page shows it unfolded."""
        return self.instance.slot != Slot.SECOND or not self.is_new or (self.is_bound and not self.is_vacant)

    @property
    def is_vacant(self) -> bool:
        """Whether the slot is to hold nothing: its weapon is removed, or none was entered."""
        if self.instance.slot == Slot.UNARMED:
            return False
        if self.is_new:
            return all(str(self[name].data or "").strip() in ("", "0") for name in self.Meta.fields)
        return bool(self["remove"].data)

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        cleaned |= {stat: 0 for stat in LOADOUT_STATS if cleaned.get(stat, 0) is None}
        known = self.library.get(fold(cleaned.get("name", "")))
        if known and not cleaned.get("kind"):
            cleaned |= {name: getattr(known, name) for name in WEAPON if cleaned.get(name) in ("", None)}
        return cleaned

    def removal(self) -> LoadoutColumns:
        """The row to remove, at the revision that the person saw, whatever else was typed in the slot."""
        row = type(self.instance)._default_manager.get(pk=self.instance.pk)
        self.full_clean()
        row.revision = self.row.revision
        return row
