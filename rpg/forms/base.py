"""What most forms share: their look, and the revision that makes a stale one harmless."""

from typing import Any, TypeVar

from django import forms
from django.forms.renderers import TemplatesSetting

from rpg.models import Recorded

Row = TypeVar("Row", bound=Recorded)


class Renderer(TemplatesSetting):
    form_template_name = "rpg/forms/form.html"
    field_template_name = "rpg/forms/field.html"


class RecordedForm(forms.ModelForm[Row]):
    """Edits a recorded row. Hand `row` to `rpg.services.edits.save_rows`; never call `save()`."""

    instance: Row
    seen = forms.IntegerField(widget=forms.HiddenInput, min_value=0, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["seen"] = self.instance.revision

    @property
    def row(self) -> Row:
        """The edited row, at the revision that the person saw."""
        self.instance.revision = self.cleaned_data.get("seen") or 0
        return self.instance
