import hashlib

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from rpg.models.campaigns import Campaign


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        return self.filter(expires__gt=timezone.now()).exclude(issuer__is_active=False)


class Invitation(models.Model):
    """A link that works once. Only its hash is kept, so a copy of the database lets nobody in."""

    class Purpose(models.TextChoices):
        FIRST = "first"
        ACCOUNT = "account"
        PASSWORD = "password"
        GM = "gm"

    digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=10, choices=Purpose)
    # The account to create, or whose password to reset.
    username = models.CharField(max_length=150, blank=True)
    campaign = models.ForeignKey(Campaign, models.PROTECT, null=True, blank=True, related_name="invitations")
    # Nobody, for a link printed by a command.
    issuer = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    expires = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["expires"]

    def __str__(self) -> str:
        return f"{self.purpose} {self.username}".strip()

    @property
    def has_authority(self) -> bool:
        """Whether it may create an account or set a password: there is no open sign-up."""
        return self.issuer is None or self.issuer.is_superuser
