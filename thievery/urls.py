from django.urls import path

from thievery.views import sheets, start

urlpatterns = [
    path("<door:door>/thefts/new/", start.start, name="start"),
    path("<door:door>/thefts/<uuid:scene_id>/", start.start, name="scene"),
    path("<door:door>/theft-rules/", sheets.rules, name="rules"),
    path("<door:door>/characters/<uuid:character_id>/theft-sheet/", sheets.sheet, name="sheet"),
    path("<door:door>/characters/<uuid:character_id>/marks/new/", sheets.new_mark, name="new-mark"),
    path("<door:door>/marks/<uuid:mark_id>/", sheets.mark, name="mark"),
]
