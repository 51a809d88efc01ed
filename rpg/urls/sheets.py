from django.urls import path

from rpg.views import roster, sheets

urlpatterns = [
    path("import/", sheets.import_page, name="sheets-import"),
    path("export/", sheets.export_page, name="sheets-export"),
    path("export/<slug:key>.<slug:ending>", sheets.download, name="sheets-download"),
    path("template/<slug:key>.<slug:ending>", sheets.download, {"empty": True}, name="sheets-template"),
    path("roster/", roster.roster, name="roster"),
    path("<slug:key>/<uuid:character_id>/post/", sheets.post, name="sheet-post"),
]
