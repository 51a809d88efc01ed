"""A list of effects as a formset, for table rows and for abilities that the GM makes up in a fight.

Every form carries the fields of every kind of effect, and the stylesheet shows those of the chosen kind,
so the list needs no script. `{{ formset }}` renders it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any, cast, get_args

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from combat.fields import NOTHING, field_for, filled_in
from combat.rules.bounds import MOST_EFFECTS
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.effect_kinds import Boost, ChangeCover, Effect, Push
from combat.wording import row_name
from combat.wording.labels import EFFECT_KINDS, EFFECT_LABELS, Words

KINDS: dict[str, Any] = {shape.type: shape for shape in get_args(get_args(Effect)[0])}
VALUES = {kind: [one.name for one in fields(shape) if one.name != "type"] for kind, shape in KINDS.items()}
# Empty forms after the last effect. Each shows once the one before it is used.
SPARE = 4


class EffectForm(forms.Form):
    type = forms.ChoiceField(
        label=gettext_lazy("Effect"),
        choices=[NOTHING, *EFFECT_KINDS.items()],
        required=False,
        widget=forms.Select({"data-kind": ""}),
    )

    def __init__(self, *args: Any, choices: Mapping[str, Words], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.effect: Effect | None = None
        for kind, names in VALUES.items():
            for name in names:
                self.fields[f"{kind}_{name}"] = field_for(
                    KINDS[kind], name, choices=choices.get(name), label=EFFECT_LABELS[name]
                )

    @property
    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(kind, [self[f"{kind}_{name}"] for name in names]) for kind, names in VALUES.items() if names]

    def clean(self) -> None:
        kind = self.cleaned_data.get("type", "")
        chosen = {name: f"{kind}_{name}" for name in VALUES.get(kind, ())}
        for unseen in set(self.errors) - {"type", *chosen.values()}:
            del self.errors[unseen]
        if kind and not self.errors:
            values = {name: self.cleaned_data[field] for name, field in chosen.items()}
            self.effect = KINDS[kind](**filled_in(values))
        match self.effect:
            case Boost(add=0, times=1) | Push(cells=0, per_pips=0) | ChangeCover(levels=0):
                raise ValidationError(_("With these numbers the effect does nothing."))


class BaseEffectsFormSet(forms.BaseFormSet[EffectForm]):
    """`creatures` are the names that a summons may choose from, if not the rulebook's own."""

    template_name = "combat/library/effects.html"

    def __init__(
        self,
        data: Any = None,
        *,
        rulebook: Rulebook,
        creatures: Iterable[str] | None = None,
        effects: Iterable[Effect] = (),
        prefix: str = "effects",
        label: object = None,
    ) -> None:
        choices = {
            "status": {key: row_name("statuses", key) for key in rulebook.statuses},
            "creature": {name: name for name in (rulebook.creatures if creatures is None else creatures)},
        }
        initial = [_initial(effect) for effect in effects]
        super().__init__(data, prefix=prefix, initial=initial, form_kwargs={"choices": choices})
        self.label = label or _("Effects")

    @property
    def effects(self) -> tuple[Effect, ...]:
        """What a valid formset holds."""
        return tuple(form.effect for form in self.forms if form.effect)


EffectsFormSet = cast(
    type[BaseEffectsFormSet],
    forms.formset_factory(
        EffectForm,
        BaseEffectsFormSet,
        extra=SPARE,
        max_num=MOST_EFFECTS,
        absolute_max=MOST_EFFECTS + 1,
        validate_max=True,
    ),
)


def _initial(effect: Effect) -> dict[str, Any]:
    return {"type": effect.type} | {
        f"{effect.type}_{name}": getattr(effect, name) for name in VALUES[effect.type]
    }
