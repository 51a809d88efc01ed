"""What a campaign from an earlier release must still be able to do, through the pages."""

import json

from django.test import Client
from django.urls import reverse

from rpg.archive.export import whole_file
from rpg.core.verify import find_checkpoints, verify
from rpg.systems import scene_url


def read_and_play_on(campaign, checkpoint):
    gm, door = Client(SERVER_NAME="localhost"), campaign.gm_door
    gm.force_login(campaign.owner)
    addresses = [reverse(route, args=[door]) for route in ("home", "characters", "dice", "combat:library")]
    addresses += [reverse("character", args=[door, character.pk]) for character in campaign.characters.all()]
    addresses += [scene_url(door, scene) for scene in campaign.scenes.all()]
    for number in campaign.entries.values_list("number", flat=True):
        addresses += [reverse("entry", args=[way, number]) for way in (door, campaign.reader_door)]
        addresses.append(reverse("entry-posts", args=[door, number]))
    for address in addresses:
        assert gm.get(address).status_code == 200, address

    def send(scene, route, **fields):
        scene.refresh_from_db()
        reply = gm.post(reverse(route, args=[door, scene.pk]), {"revision": scene.revision, **fields})
        assert reply.status_code == 302, (route, reply.status_code)

    head = campaign.entries.last().number
    theft, fight = (campaign.scenes.get(system=system, status="open") for system in ("theft", "combat"))
    send(theft, "theft:move", target="gold", reach="ordinary")
    for route in ("combat:lock", "combat:roll", "combat:publish"):
        send(fight, route)
    assert [entry.kind for entry in campaign.entries.filter(number__gt=head)] == ["roll", "roll", "results"]
    assert verify(json.loads("".join(whole_file(campaign))), find_checkpoints(checkpoint)).intact
