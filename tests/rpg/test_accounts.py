import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from rpg.models import Campaign, Invitation
from rpg.services import accounts
from tests.conftest import signed_in
from tests.factories import PASSWORD, CampaignFactory, UserFactory

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "seven owls in a coat"


def newcomer(name="anna", **more):
    return {"username": name, "first_name": "Anna", "password1": PASSWORD, "password2": PASSWORD, **more}


def link_in(response):
    return re.search(r"/join/\w+/", response.text)[0]


def printed_link(name):
    call_command("account", name, stdout=(output := StringIO()))
    return output.getvalue().strip()


def reset(client, path):
    return client.post(path, {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD})


@pytest.fixture
def admin():
    return UserFactory(is_staff=True, is_superuser=True)


def test_the_first_link_makes_an_admin_signs_them_in_and_adds_the_demo(client):
    path = accounts.first_account_path()
    assert re.search(r'name="demo"[^>]* checked', client.get(path).text)

    assert client.post(path, newcomer(demo="on")).url == reverse("dashboard")

    anna = get_user(client)
    assert (anna.username, anna.first_name, anna.is_superuser, anna.is_staff) == ("anna", "Anna", True, True)
    assert Campaign.objects.get().owner == anna
    assert accounts.first_account_path() is None
    assert Client().post(path, newcomer("eve")).status_code == 404


def test_a_refused_form_does_not_use_the_link_up(client):
    path = accounts.first_account_path()
    refused = client.post(path, newcomer(password1="password", password2="password"))
    assert refused.status_code == 422
    assert 'value="Anna"' in refused.text
    assert client.post(path, newcomer()).status_code == 302
    assert not Campaign.objects.exists()


def test_only_a_hash_of_the_link_is_stored():
    token = accounts.first_account_path().split("/")[2]
    assert token not in str(list(Invitation.objects.values()))


def test_a_link_expires(client):
    path = accounts.first_account_path()
    Invitation.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert client.post(path, newcomer()).status_code == 404


@pytest.mark.django_db(transaction=True)
def test_a_link_sent_by_several_at_once_makes_one_account(admin):
    path = accounts.gm_path(campaign=CampaignFactory(owner=admin), issuer=admin)

    def send(number):
        try:
            return Client().post(path, newcomer(f"guest{number}")).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(send, range(4))).count(302) == 1
    assert User.objects.count() == 2


def test_a_demo_added_before_any_account_passes_to_the_first(client):
    placeholder = accounts.demo_owner()
    demo = CampaignFactory(owner=placeholder)
    assert not placeholder.is_active
    assert not placeholder.has_usable_password()

    client.post(accounts.first_account_path(), newcomer())

    demo.refresh_from_db()
    assert demo.owner == get_user(client) == accounts.demo_owner()


def test_the_command_makes_an_admin_only_of_the_first_account():
    for name in ("anna", "béla"):
        Client().post(printed_link(name), newcomer("something-else"))
    assert dict(User.objects.values_list("username", "is_superuser")) == {"anna": True, "béla": False}


def test_the_command_resets_a_password_and_ends_old_sessions(client):
    user = UserFactory(username="Лиса")
    elsewhere = signed_in(user)
    older, newer = printed_link("Лиса"), printed_link("лиса")

    assert reset(client, older).status_code == 404
    assert reset(client, newer).status_code == 302

    assert get_user(client).check_password(NEW_PASSWORD)
    assert not get_user(elsewhere).is_authenticated
    assert reset(Client(), newer).status_code == 404


@pytest.mark.parametrize("name", ["", "two words", "(demo)", "x" * 151])
def test_the_command_refuses_a_name_that_no_account_can_have(name):
    with pytest.raises(CommandError, match="A user name has"):
        printed_link(name)


def test_a_link_to_create_an_account_never_takes_over_one_made_meanwhile(client):
    path = printed_link("anna")
    UserFactory(username="Anna")
    assert "already an account" in client.post(path, newcomer()).text
    assert not get_user(client).is_authenticated


def test_a_deactivated_account_cannot_be_reset(client):
    user = UserFactory()
    path = printed_link(user.username)
    User.objects.update(is_active=False)
    assert reset(client, path).status_code == 404
    with pytest.raises(CommandError, match="deactivated"):
        printed_link(user.username)


def test_only_an_admin_issues_account_links(admin, outsider, client):
    assert outsider.post(reverse("accounts"), {"name": "anna"}).status_code == 404
    client.post(link_in(signed_in(admin).post(reverse("accounts"), {"name": "anna"})), newcomer())
    assert not get_user(client).is_superuser
    assert get_user(client).username == "anna"


@pytest.mark.parametrize("loss", [{"is_superuser": False}, {"is_active": False}])
def test_a_link_dies_with_its_issuers_rights(admin, client, loss):
    path = accounts.account_path(name="anna", issuer=admin)
    User.objects.update(**loss)
    assert client.get(path).status_code == 404


def test_an_admin_revokes_a_link(admin, client):
    path = accounts.account_path(name="anna", issuer=admin)
    signed_in(admin).post(reverse("withdraw-account-link", args=[Invitation.objects.get().pk]))
    assert client.get(path).status_code == 404


def test_an_invited_gm_joins_once_and_can_be_removed(campaign, gm, outsider):
    door, guest = campaign.gm_door, get_user(outsider)
    path = link_in(gm.post(reverse("gms", args=[door])))
    gm.get(path)
    outsider.get(path)
    assert outsider.get(reverse("home", args=[door])).status_code == 404

    assert outsider.post(path, follow=True).status_code == 200
    assert signed_in(UserFactory()).post(path).status_code == 404
    assert outsider.post(reverse("gms", args=[door])).status_code == 404
    assert outsider.post(reverse("remove-gm", args=[door, guest.pk])).status_code == 404

    gm.post(reverse("remove-gm", args=[door, guest.pk]))
    assert outsider.get(reverse("home", args=[door])).status_code == 404


def test_the_owner_revokes_an_invitation(campaign, gm, outsider):
    path = link_in(gm.post(reverse("gms", args=[campaign.gm_door])))
    gm.post(reverse("withdraw-invitation", args=[campaign.gm_door, Invitation.objects.get().pk]))
    assert outsider.post(path).status_code == 404


def test_an_ordinary_gms_invitation_is_no_way_to_sign_up(campaign, client):
    page = client.post(accounts.gm_path(campaign=campaign, issuer=campaign.owner), newcomer())
    assert "Ask this site's admin" in page.text
    assert User.objects.count() == 1


def test_an_admins_invitation_can_make_the_account_too(admin, client):
    campaign = CampaignFactory(owner=admin)
    client.post(accounts.gm_path(campaign=campaign, issuer=admin), newcomer())
    assert list(campaign.gms.values_list("username", "is_superuser")) == [("anna", False)]


def test_signing_in_leads_back_to_the_invitation(campaign, client):
    path, user = accounts.gm_path(campaign=campaign, issuer=campaign.owner), UserFactory()
    assert f"?next={path}" in client.get(path).text
    reply = client.post(reverse("sign-in"), {"username": user.username, "password": PASSWORD, "next": path})
    assert reply.url == path


def test_the_account_page_changes_the_display_name_and_the_password(gm):
    page = reverse("account")
    gm.post(page, {"first_name": " Мастер  игры "})
    new = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    assert gm.post(page, {"old_password": "a guess", **new}).status_code == 422
    assert gm.post(page, {"old_password": PASSWORD, **new}).status_code == 302
    assert get_user(gm).first_name == "Мастер игры"
    assert get_user(gm).check_password(NEW_PASSWORD)
