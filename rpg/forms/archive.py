from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from rpg.core import limits


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("Exported campaign"), widget=forms.FileInput({"accept": ".json,application/json"})
    )

    def clean_file(self) -> bytes:
        file = self.cleaned_data["file"]
        if file.size > limits.ARCHIVE_BYTES:
            size = limits.ARCHIVE_BYTES // 1024**2
            raise ValidationError(_("The file is larger than the limit of %(size)s MB.") % {"size": size})
        return bytes(file.read())
