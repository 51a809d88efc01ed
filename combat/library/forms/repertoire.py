"""Choosing a sheet's spells, and writing one of its saved abilities."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any, TypeVar

from django import forms
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from combat.fields import field_for, filled_in
from combat.library.rulebook import spells_of
from combat.models.repertoire import ALL, read_spells, spells_text, validate_spells, write_spells
from combat.models.stats import SheetColumns
from combat.rules.bounds import MOST_ROWS
from combat.rules.catalog.rows import Spell
from combat.rules.effect_kinds import Effects
from combat.rules.sheet import Ability
from combat.wording import STATS
from rpg.core import limits
from rpg.core.refusals import Refusal
from rpg.forms.base import RecordedForm

Row = TypeVar("Row", bound=SheetColumns)
TICKED = "ticked"


class SpellChips(forms.Widget):
    """A box for each spell, each with a name of its own. Together they give the column's text."""

    template_name = "combat/library/spell_chips.html"
    form: "CasterForm[Any]"

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        # A field that was left alone is given the stored text in place of `TICKED`.
        if data.get(name) != TICKED:
            return data.get(name)
        ticked = [key.removeprefix(f"{name}:") for key in data if key.startswith(f"{name}:")]
        possible = [one for one in ticked if 0 < len(one) <= limits.NAME][:MOST_ROWS]
        return ALL if data.get(f"{name}-all") else write_spells(possible)

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        try:
            known = read_spells(value or "")
        except Refusal:
            known = ()
        chips = [(key, spell, key in (known or ())) for key, spell in self.form.campaign_spells().items()]
        return super().get_context(name, value, attrs) | {"chips": chips, "knows_all": known is None}

    def words_for(self, text: str) -> str:
        try:
            return spells_text(read_spells(text))
        except Refusal:
            return text


class CasterForm(RecordedForm[Row]):
    """A form with a sheet's `spells`. A new sheet starts with none."""

    spells = forms.CharField(
        label=gettext_lazy("Spells"), required=False, widget=SpellChips, validators=[validate_spells]
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["spells"].widget.form = self
        if self.instance._state.adding:
            self.initial["spells"] = ""

    @property
    def main_fields(self) -> list[forms.BoundField]:
        """Those that have no part of the page to themselves."""
        return [
            one for one in self.visible_fields() if one.name not in ("spells", "hp_left", "mp_left", "reason")
        ]

    def campaign_spells(self) -> dict[str, Spell]:
        """The admin's form for a new row does not know its campaign until that row is saved."""
        try:
            return spells_of(self.instance.home())
        except ObjectDoesNotExist:
            return {}

    def spells_kept(self) -> set[str]:
        """Those that may stay on the sheet even if the campaign no longer has them."""
        return set(self.instance.spell_names or ())

    def clean_spells(self) -> str:
        text: str = self.cleaned_data["spells"]
        names = set(read_spells(text) or ()) - self.spells_kept()
        if names and (unknown := names - set(self.campaign_spells())):
            raise ValidationError(_("The campaign has no spell “%(name)s”.") % {"name": min(unknown)})
        return text


class AbilityForm(forms.Form):
    """`seen` stands for the ability as the page showed it."""

    text = field_for(Ability, "text", label=pgettext_lazy("action", "Ability"))
    ap = field_for(Ability, "ap", label=STATS["ap"])
    mana = field_for(Ability, "mana", label=STATS["mp"])
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, *, stored: Ability | None) -> None:
        self.stamp = sha256(repr(stored).encode()).hexdigest()[:8] if stored else ""
        self.is_stale = data is not None and data.get("seen", "") != self.stamp
        initial = {**(vars(stored) if stored else {}), "seen": self.stamp}
        # A refused form comes back made for what is stored now, so saving it again goes through.
        super().__init__(None if data is None else data.dict() | {"seen": self.stamp}, initial=initial)

    def clean(self) -> None:
        if self.is_stale:
            raise ValidationError(
                _("This ability was changed after you opened this page. Save again to replace it.")
            )

    def ability(self, effects: Effects) -> Ability:
        values = {name: self.cleaned_data[name] for name in ("text", "ap", "mana")}
        return Ability(**filled_in(values), effects=effects)
