"""Django's admin, made to save through the services and to delete nothing."""

from django.contrib import admin

from rpg.admin import accounts, campaigns, characters

__all__ = ["accounts", "campaigns", "characters"]

admin.site.site_header = admin.site.site_title = "Rollbook"
# Lists of stats need the width.
admin.site.enable_nav_sidebar = False
