"""Someone at a theft's pages, who sends what a browser would."""

import re
from html import unescape

from django.test import Client
from django.urls import reverse

from rpg.models import PlayerLink

ORDINARY = {"people": "ordinary", "reach": "ordinary", "place": "ordinary"}


class Visitor:
    def __init__(self, client, door, theft):
        self.client, self.door, self.theft = client, door, theft

    @classmethod
    def player(cls, character, theft):
        return cls(Client(), PlayerLink.objects.get_or_create(character=character)[0].door, theft)

    def url(self, route, *args):
        return reverse(f"theft:{route}", args=[self.door, self.theft.pk, *args])

    def get(self, route="scene", *args):
        return self.client.get(self.url(route, *args))

    def reads(self, route="scene", *args):
        response = self.get(route, *args)
        assert response.status_code == 200
        return text_of(response)

    def post(self, route, *args, headers=None, **data):
        self.theft.refresh_from_db()
        response = self.client.post(
            self.url(route, *args), {"revision": self.theft.revision, **data}, headers=headers
        )
        self.theft.refresh_from_db()
        return response

    def move(self, **data):
        """Send a step's form, from a fresh page unless `seen` says otherwise."""
        return self.post("move", **{**ORDINARY, "seen": self.seen(), **data})

    def seen(self):
        found = re.search(r'name="seen" value="(\d+)"', self.get().content.decode())
        return found[1] if found else ""

    def tick(self, **data):
        """Change a chip, which asks for the odds alone."""
        return self.move(draft="1", headers={"HX-Request": "true", "HX-Target": "odds"}, **data)


def text_of(response):
    return unescape(response.content.decode())
