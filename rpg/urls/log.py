from django.urls import path

from rpg.views import feed, log, seals

urlpatterns = [
    path("log/", log.log, name="log"),
    path("log/<int:number>/", log.entry, name="entry"),
    path("log/scenes/", log.scenes, name="log-scenes"),
    path("log/feed/", feed.feed, name="feed"),
    path("check/", log.check, name="check"),
    path("dice/", log.dice, name="dice"),
    path("scenes/<uuid:scene_id>/seals/", seals.seals, name="seals"),
]
