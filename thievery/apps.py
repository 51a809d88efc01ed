from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ThieveryConfig(AppConfig):
    name = "thievery"
    verbose_name = _("Theft")
