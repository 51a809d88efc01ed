"""Inputs and selects come out exactly as Django's own templates write them."""

from decimal import Decimal

import pytest
from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils import translation
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy

from rpg.forms.base import Renderer

AWKWARD = "<b>\"Fox\" & 'Hare'</b>"
ATTRS = {"title": AWKWARD, "required": True, "disabled": False, "step": 0.5, "data-safe": mark_safe("&lt;")}
CHOICES = [
    ("", gettext_lazy("Unarmed")),
    (AWKWARD, AWKWARD),
    (1.5, Decimal("1.5")),
    (AWKWARD, [(0, mark_safe("&lt;")), (None, "none")]),
]
VALUES = [None, "", 0, 1.5, True, AWKWARD]


class OwnOptions(forms.Select):
    option_template_name = "django/forms/widgets/radio_option.html"


@pytest.mark.parametrize("language", ["en", "hu"])
@pytest.mark.parametrize(
    "widget",
    [
        *(
            kind(ATTRS)
            for kind in (forms.TextInput, forms.NumberInput, forms.HiddenInput, forms.CheckboxInput)
        ),
        *(kind(ATTRS, CHOICES) for kind in (forms.Select, forms.SelectMultiple, OwnOptions)),
        forms.Select(),
    ],
    ids=lambda widget: type(widget).__name__,
)
def test_a_widget(widget, language):
    with translation.override(language):
        for value in VALUES:
            ours, djangos = (
                widget.render(AWKWARD, value, renderer=one()) for one in (Renderer, TemplatesSetting)
            )
            assert ours == djangos


@pytest.mark.parametrize("widget", [forms.RadioSelect, forms.CheckboxSelectMultiple])
def test_each_choice_with_and_without_its_label(widget):
    class Form(forms.Form):
        pick = forms.ChoiceField(choices=CHOICES, widget=widget(ATTRS), initial=AWKWARD)

    ours, djangos = (
        [(one.tag(), str(one)) for one in Form(renderer=renderer())["pick"]]
        for renderer in (Renderer, TemplatesSetting)
    )
    assert ours == djangos
    assert len(ours) == 5
