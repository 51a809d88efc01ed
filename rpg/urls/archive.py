from django.urls import path

from rpg.views import archive

urlpatterns = [
    path("import/", archive.import_campaign, name="import"),
    path("<door:door>/export/", archive.export, name="export"),
    path("<door:door>/log/download/", archive.download, name="download"),
]
