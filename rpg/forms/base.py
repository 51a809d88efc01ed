"""What most forms share: their look, and how they edit a recorded row."""

from typing import Any, TypeVar

from django import forms
from django.forms.renderers import TemplatesSetting

from rpg.forms.merging import MergingForm
from rpg.models import Recorded

Row = TypeVar("Row", bound=Recorded)


class Renderer(TemplatesSetting):
    form_template_name = "rpg/forms/form.html"
    field_template_name = "rpg/forms/field.html"


class RecordedForm(MergingForm, forms.ModelForm[Row]):
    """Edits a recorded row. Hand `row` to `rpg.services.edits.save_rows`; never call `save()`."""

    instance: Row
    seen = forms.IntegerField(widget=forms.HiddenInput, min_value=0, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["seen"] = self.instance.revision

    def has_changed(self) -> bool:
        # An inline row that someone added on the page is saved, even if they left all of its defaults.
        return super().has_changed() or (self.instance._state.adding and self.old_texts is not None)

    @property
    def is_one_value(self) -> bool:
        # If the row has been removed meanwhile, an edit brings all of it back.
        return self.instance._state.adding

    @property
    def row(self) -> Row:
        """The edited row, at the revision that the form was compared with."""
        self.instance.revision = self.cleaned_data.get("seen") or 0
        return self.instance
