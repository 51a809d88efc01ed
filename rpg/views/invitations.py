"""What a single-use link opens. Looking at it uses nothing up, so a chat's link preview is harmless."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.db import transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language_from_request
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from rpg.forms.accounts import NewAccountForm, NewPasswordForm
from rpg.models import Campaign, Invitation
from rpg.services import accounts
from rpg.services.campaigns import add_demo
from rpg.views.replies import carry_out, status_of

BACKEND = "django.contrib.auth.backends.ModelBackend"


@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    invitation = accounts.invitation_for(token)
    if invitation is None:
        return _spent(request)
    if invitation.purpose == Invitation.Purpose.PASSWORD:
        return _reset_password(request, invitation)
    if invitation.campaign and isinstance(request.user, User):
        return _join(request, invitation, invitation.campaign, request.user)
    if not invitation.has_authority:
        return render(request, "rpg/accounts/welcome.html", {"invitation": invitation})
    return _create_account(request, invitation)


def _spent(request: HttpRequest) -> HttpResponse:
    return render(request, "rpg/accounts/spent.html", status=404)


def _create_account(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    is_first = not accounts.accounts().exists()
    offer_demo = is_first and not Campaign.objects.exists()
    form = NewAccountForm(request.POST or None, name=invitation.username, offer_demo=offer_demo)

    @transaction.atomic
    def create(form: NewAccountForm) -> None:
        accounts.create_account(invitation=invitation, user=form.save(commit=False))
        if form.cleaned_data.get("demo"):
            add_demo(owner=form.instance, language=get_language_from_request(request))

    if carry_out(form, create):
        login(request, form.instance, backend=BACKEND)
        return redirect("home", invitation.campaign.gm_door) if invitation.campaign else redirect("dashboard")
    context = {"invitation": invitation, "form": form, "is_first": is_first}
    return render(request, "rpg/accounts/welcome.html", context, status=status_of(form))


def _reset_password(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    user = User.objects.filter(username=invitation.username, is_active=True).first()
    if user is None:
        return _spent(request)
    form = NewPasswordForm(user, request.POST or None)

    def reset(form: NewPasswordForm) -> None:
        accounts.reset_password(invitation=invitation, user=user, password=form.cleaned_data["new_password1"])

    if carry_out(form, reset):
        login(request, user, backend=BACKEND)
        messages.success(request, _("Saved."))
        return redirect("dashboard")
    context = {"form": form, "title": _("A new password for %(name)s") % {"name": user.username}}
    return render(request, "rpg/form.html", context, status=status_of(form))


def _join(request: HttpRequest, invitation: Invitation, campaign: Campaign, user: User) -> HttpResponse:
    if Campaign.objects.run_by(user).filter(pk=campaign.pk).exists():
        messages.info(request, _("You are already a GM here. The link still works for someone else."))
        return redirect("home", campaign.gm_door)
    form = Form(request.POST if request.method == "POST" else None)
    if carry_out(
        form, lambda _form: accounts.join_campaign(invitation=invitation, campaign=campaign, user=user)
    ):
        return redirect("home", campaign.gm_door)
    context = {
        "form": form,
        "title": _("Become a GM of “%(campaign)s”") % {"campaign": campaign},
        "lead": _("A GM sees every secret of the campaign, and can act for any player."),
        "verb": _("Accept"),
    }
    return render(request, "rpg/form.html", context, status=status_of(form))
