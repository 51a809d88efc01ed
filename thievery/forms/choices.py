"""The decisions that need no dice, and what the two sides say."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rpg.core import limits
from rpg.core.goods import Good, Goods, Lot, lots_of
from rpg.core.text import tidy
from rpg.forms.fields import LineField, ProseField, WholeField
from rpg.goods import good_name
from thievery.forms.start import chips
from thievery.rules.moves import STAGES, Answer, Choose, GivePotions, Stage
from thievery.wording import TOPICS

DISPUTABLE: dict[Stage, tuple[str, ...]] = {
    "approach": ("people", "dark", "behind", "absorbed", "distracted", "shady", "marks", "custom"),
    "lift": ("reach", "knows_where", "marks", "custom"),
    "getaway": ("people", "place", "dark", "citizen", "custom"),
}


class AnswerForm(forms.Form):
    answer = chips(_("Answer"), {"accept": _("Accept"), "decline": _("Decline")})

    @property
    def move(self) -> Answer:
        return Answer(self.cleaned_data["answer"] == "accept")


class ChoiceForm(forms.Form):
    choice = chips(_("The thief's choice"), {"go_on": _("Go on"), "withdraw": _("Withdraw")})

    @property
    def move(self) -> Choose:
        return Choose(self.cleaned_data["choice"] == "withdraw")


class AmountsForm(forms.Form):
    """A number for each of some goods. Fields are named after the goods, since holdings come and go."""

    def ask_amounts(self, most: Goods, now: Goods) -> None:
        self.goods = {f"{good.kind}/{good.colour}/{good.name}".encode().hex(): good for good in sorted(most)}
        for name, good in self.goods.items():
            self.fields[name] = WholeField(
                label=good_name(good),
                help_text=_("At most %(number)s.") % {"number": most[good]},
                max_value=most[good],
                required=False,
                initial=now.get(good),
            )

    def amount_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.goods]

    def lots(self) -> tuple[Lot, ...]:
        amounts: dict[Good, int] = {good: self.cleaned_data[name] or 0 for name, good in self.goods.items()}
        return lots_of(amounts)


class PotionsForm(AmountsForm):
    def __init__(self, data: Any, *, held: Goods, given: Goods) -> None:
        super().__init__(data)
        self.ask_amounts(held, given)

    @property
    def move(self) -> GivePotions:
        return GivePotions(self.lots())


class PleaForm(forms.Form):
    words = ProseField(
        label=_("Your side of it"),
        help_text=_("The GM and the other player read this. It stays off the record."),
    )

    def clean_words(self) -> str:
        words: str = self.cleaned_data["words"]
        if not tidy(words):
            raise forms.ValidationError(_("Tell the GM what you think is right."))
        return words.strip()


class DisputeForm(PleaForm):
    def __init__(self, data: Any, *, stage: Stage) -> None:
        super().__init__(data)
        self.fields["modifier"] = chips(
            _("Which modifier?"), {code: TOPICS[code] for code in DISPUTABLE[stage]}
        )
        self.order_fields(["modifier"])


class DescriptionForm(forms.Form):
    stage = forms.ChoiceField(choices=[(stage, stage) for stage in STAGES])
    description = LineField(max_length=limits.REASON)
