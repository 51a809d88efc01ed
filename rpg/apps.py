from django.apps import AppConfig


class RpgConfig(AppConfig):
    name = "rpg"
    verbose_name = "Rollbook"
