from typing import ClassVar

from django.db import models
from django.utils.translation import gettext_lazy as _

from rpg.models import Scene


class EncounterManager(models.Manager["Encounter"]):
    def get_queryset(self) -> models.QuerySet["Encounter"]:
        return super().get_queryset().filter(system="combat")


class Encounter(Scene):
    """A scene that is a fight."""

    objects: ClassVar[EncounterManager] = EncounterManager()

    class Meta:
        proxy = True
        verbose_name = _("fight")
        verbose_name_plural = _("fights")
