"""Every route, tried by everyone who should not get in."""

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client

from tests.access.world import routes
from tests.conftest import signed_in
from tests.factories import CampaignFactory, UserFactory

ANYONE = {"language", "health", "robots", "sign-in", "sign-out", "invitation", "combat:picture", "portrait"}
ANY_ACCOUNT = {"dashboard", "new-campaign", "add-demo", "account", "import"}
ADMINS = {"accounts", "withdraw-account-link"}
READERS = {
    "home",
    "log",
    "entry",
    "log-scenes",
    "feed",
    "download",
    "check",
    "dice",
    "combat:round",
    "combat:round-of",
}
EVERY_PLAYER = {
    "shop",
    "buy",
    "home",
    "free-roll",
    "free-roll-odds",
    "entry-posts",
    "theft:start",
    "propose-stats",
    "custom:start",
}
# Those of a scene that the character is in, or of its own sheet.
THE_PLAYER_CONCERNED = {
    "give",
    "sheet-post",
    "character-picture",
    *["theft:propose-sheet", "combat:propose-sheet", "take-back-proposal"],
    "pulse",
    *["custom:scene", "custom:decline"],
    *(f"theft:{name}" for name in ["scene", "move", "purse", "describe", "dispute", "plead"]),
    *(f"theft:{name}" for name in ["take-back", "ask-to-join", "answer-witness"]),
    *(f"combat:{name}" for name in ["scene", "round", "round-of", "tap", "order", "action", "paste"]),
}
GMS = {
    *["custom:choose", "custom:correct"],
    "answer-proposal",
    "reveal-roll",
    *["shop-settings", "new-ware", "ware", "remove-ware"],
    *["notifications", "notification-status", "test-notification", "stop-notifications"],
    *["sheets-import", "sheets-export", "sheets-download", "sheets-template", "roster", "library"],
    *(f"custom:{name}" for name in ["library", "export-set", "import-set"]),
    *["custom:new-definition", "custom:definition", "custom:remove-definition"],
    *["stats", "new-stat", "stat", "remove-stat", "character-stats"],
    *[
        "characters",
        "reward",
        "new-character",
        "character",
        "edit-character",
        "player-link",
        "player-leaves",
        "settings",
        "test-post",
    ],
    *[
        "log-link",
        "gms",
        "remove-gm",
        "withdraw-invitation",
        "steps",
        "reroll",
        "prose",
        "desk",
        "call-off",
        "seals",
        "export",
    ],
    *(
        f"theft:{name}"
        for name in ["ruling", "return-loot", "refresh", "correct", "rules", "sheet", "new-mark", "mark"]
    ),
    *["theft:witnesses", "theft:remove-witness"],
    *(
        f"combat:{name}"
        for name in [
            "new",
            "place",
            "recruit",
            "entrant",
            "ground",
            "begin",
            "effects",
            "suggest",
            "thread",
            "temperament",
            "lock",
            "roll",
            "publish",
        ]
    ),
    *(
        f"combat:{name}"
        for name in [
            "correct",
            "ruling",
            "rule-fighter",
            "leave",
            "join",
            "reorder",
            "refresh",
            "amend",
            "end",
        ]
    ),
    *(f"combat:{name}" for name in ["library", "sheet", "clear-wounds", "house-rules", "die-odds", "table"]),
    *(f"combat:{name}" for name in ["row", "remove-row", "reset-row", "sheet-ability", "creature-ability"]),
    *(f"combat:{name}" for name in ["balance", "try-stats", "keep-stats", "trial"]),
    *(f"combat:picture-of-{thing}" for thing in ["creature", "stack"]),
    *(
        f"combat:{form.format(thing)}"
        for thing in ("creature", "stack", "weapon", "saved-map")
        for form in ("{}", "{}s", "remove-{}")
    ),
}
IN_A_CAMPAIGN = READERS | EVERY_PLAYER | THE_PLAYER_CONCERNED | GMS
# These name their row in the query, so the bare address is a 404 for the GM too.
NEED_A_QUERY = {"combat:remove-row", "combat:reset-row"}


def own_routes():
    return [route for route in routes() if not route.name.startswith("admin:")]


def campaign_routes():
    return [route for route in own_routes() if route.pattern.startswith("<door:door>/")]


def everything_stored():
    ours = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label in ("rpg", "thievery", "combat")
    ]
    return {model: list(model._base_manager.order_by("pk").values()) for model in ours}


def let_in(client, world, door, candidates):
    """The routes that answer with anything but a 404, or a 405 for the wrong method."""
    data = {"revision": world.fight.revision}
    return {
        route.name
        for route in candidates
        for path in [world.path(route, door)]
        for reply in (client.get(path), client.post(path, data))
        if reply.status_code not in (404, 405)
    }


def test_every_route_has_a_stated_audience():
    assert {route.name for route in own_routes()} == ANYONE | ANY_ACCOUNT | ADMINS | IN_A_CAMPAIGN
    assert {route.name for route in campaign_routes()} == IN_A_CAMPAIGN


def test_the_addresses_tried_here_are_real(world):
    gm, reached = signed_in(world.campaign.owner), set()
    for route in campaign_routes():
        with transaction.atomic():
            reached |= let_in(gm, world, world.campaign.gm_door, [route])
            transaction.set_rollback(True)
    assert IN_A_CAMPAIGN - reached <= NEED_A_QUERY | THE_PLAYER_CONCERNED | {"propose-stats"}


def test_someone_signed_out_is_sent_to_sign_in(world):
    before = everything_stored()
    for route in (one for one in own_routes() if one.name not in ANYONE):
        for door in (world.campaign.gm_door, world.hero.preview_door):
            for reply in (Client().get(path := world.path(route, door)), Client().post(path)):
                assert reply.status_code == 405 or reply.url.startswith("/sign-in/"), route
    assert everything_stored() == before


def test_a_gm_of_another_campaign_finds_nothing(world):
    other = CampaignFactory()
    client, before = signed_in(other.owner), everything_stored()
    for door in (world.campaign.gm_door, world.hero.preview_door):
        assert let_in(client, world, door, campaign_routes()) == set()
    with_our_ids = [one for one in campaign_routes() if "<uuid:" in one.pattern or "_id>" in one.pattern]
    # These two act on the door's own campaign, where there is nobody of that id to remove.
    assert let_in(client, world, other.gm_door, with_our_ids) <= {"remove-gm", "withdraw-invitation"}
    assert everything_stored() == before


def test_staff_get_no_more_on_the_pages_than_any_outsider(world):
    client = signed_in(UserFactory(is_staff=True, is_superuser=True))
    assert let_in(client, world, world.campaign.gm_door, campaign_routes()) == set()


def test_a_reader_only_reads(world):
    before = everything_stored()
    assert let_in(Client(), world, world.campaign.reader_door, campaign_routes()) == READERS
    assert everything_stored() == before


def test_another_characters_player_reaches_no_scene_and_no_sheet(world):
    door = world.door_of(world.stranger)
    before = everything_stored()
    assert let_in(Client(), world, door, campaign_routes()) == EVERY_PLAYER
    assert everything_stored() == before


def test_a_witnesses_player_reads_the_theft_and_makes_no_move_in_it(world):
    door = world.door_of(world.witness())
    before = everything_stored()
    of_a_theft = [route for route in campaign_routes() if "/thefts/<uuid:" in route.pattern]
    assert let_in(Client(), world, door, of_a_theft) == {"theft:scene", "theft:describe", "theft:ask-to-join"}
    assert everything_stored() == before


def test_a_player_in_a_scene_reaches_none_of_the_gms_routes(world):
    doors = [world.door_of(character) for character in (world.hero, world.theft.victim)]
    reached = set().union(*(let_in(Client(), world, door, campaign_routes()) for door in doors))
    assert {"combat:scene", "theft:scene"} <= reached <= EVERY_PLAYER | THE_PLAYER_CONCERNED


def test_viewing_as_a_player_changes_nothing(world):
    gm, before = signed_in(world.campaign.owner), everything_stored()
    for route in campaign_routes():
        assert gm.post(world.path(route, world.hero.preview_door)).status_code in (403, 404, 405), route
    assert everything_stored() == before


@pytest.mark.parametrize(
    "path", ["/accounts/", "/accounts/links/1/withdraw/", "/admin/", "/admin/rpg/character/"]
)
def test_a_plain_account_is_no_admin(outsider, path):
    for reply in (outsider.get(path), outsider.post(path)):
        assert reply.status_code in (403, 404, 405) or reply.url.startswith("/admin/login/")
