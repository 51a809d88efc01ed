from dataclasses import fields

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rpg.core import limits
from rpg.core.events import Fact
from rpg.models import Campaign, Character, Recorded, Scene
from rpg.models.columns import LineColumn, within
from thievery.ratings import CITIZEN, RatingColumn, caste_text, read_caste
from thievery.rules.house import HouseRules
from thievery.rules.sheet import BEST_RATING, RATINGS, Party, Ratings


class TheftSheet(Recorded):
    class PlayMode(models.TextChoices):
        OPEN = "open", _("may be robbed")
        SAFE = "safe", _("may not be robbed")

    recorded = (*RATINGS, "caste", "play_mode")

    character = models.OneToOneField(
        Character, models.PROTECT, related_name="theft_sheet", verbose_name=_("character")
    )
    charisma = RatingColumn(_("charisma"))
    disguise = RatingColumn(_("disguise"))
    dexterity = RatingColumn(_("dexterity"))
    thievery = RatingColumn(_("thievery"))
    speed = RatingColumn(_("speed"))
    insight = RatingColumn(_("insight"))
    intelligence = RatingColumn(_("intelligence"))
    tracking = RatingColumn(_("tracking"))
    search = RatingColumn(pgettext_lazy("skill", "search"))
    caste = LineColumn(_("caste"), blank=True, help_text=_("Any caste may steal. Only “citizen” has a rule."))
    play_mode = models.CharField(_("play mode"), max_length=10, choices=PlayMode, default=PlayMode.OPEN)

    class Meta:
        verbose_name = _("theft sheet")
        verbose_name_plural = _("theft sheets")
        constraints = [within("theft_ratings_in_range", *RATINGS, most=BEST_RATING)]

    def __str__(self) -> str:
        return str(self.character)

    def home(self) -> Campaign:
        return self.character.campaign

    def is_secret(self) -> bool:
        return self.character.hidden

    def concerns(self) -> tuple[str, ...]:
        return (str(self.character_id),)

    @classmethod
    def fact_text(cls, name: str, value: Fact) -> str:
        text = super().fact_text(name, value)
        return caste_text(text) if name == "caste" else text

    @property
    def party(self) -> Party:
        return Party(
            id=str(self.character_id),
            name=self.character.name,
            ratings=Ratings(**{name: getattr(self, name) for name in RATINGS}),
            citizen=read_caste(self.caste) == CITIZEN,
            hidden=self.character.hidden,
            npc=self.character.npc,
        )


class TheftRules(Recorded):
    class Rounding(models.TextChoices):
        DOWN = "down", pgettext_lazy("rounding", "down")
        NEAREST = "nearest", pgettext_lazy("rounding", "to the nearest")
        UP = "up", pgettext_lazy("rounding", "up")

    recorded = tuple(field.name for field in fields(HouseRules))

    campaign = models.OneToOneField(
        Campaign, models.PROTECT, related_name="theft_rules", verbose_name=_("campaign")
    )
    coin_rounding = models.CharField(
        _("rounding of stolen coins"), max_length=10, choices=Rounding, default=Rounding.DOWN
    )
    fresh_mark_counts = models.BooleanField(_("a fresh mark counts in the same theft"), default=False)
    escape_erases_mark = models.BooleanField(_("getting away erases the fresh mark"), default=False)
    citizen_adds_to_crowd = models.BooleanField(_("the citizen's bonus adds to the crowd's"), default=False)

    class Meta:
        verbose_name = _("theft rules")
        verbose_name_plural = _("theft rules")

    def __str__(self) -> str:
        return str(self.campaign)

    @classmethod
    def of(cls, campaign: Campaign) -> "TheftRules":
        return cls.objects.filter(campaign=campaign).first() or cls(campaign=campaign)

    def home(self) -> Campaign:
        return self.campaign

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(**{name: getattr(self, name) for name in self.recorded})


class Theft(Scene):
    thief = models.ForeignKey(Character, models.PROTECT, related_name="+", verbose_name=_("thief"))
    victim = models.ForeignKey(Character, models.PROTECT, related_name="+", verbose_name=_("victim"))

    class Meta:
        verbose_name = _("theft")
        verbose_name_plural = _("thefts")
        constraints = [
            models.CheckConstraint(name="theft_takes_two", condition=~models.Q(thief=models.F("victim")))
        ]


class MarkQuerySet(models.QuerySet["Mark"]):
    def known(self) -> "MarkQuerySet":
        return self.filter(stands=True, retired=False)


class Mark(Recorded):
    """Something by which `knower` would recognise `bearer`."""

    recorded = ("description", "retired")

    knower = models.ForeignKey(
        Character, models.PROTECT, related_name="marks_known", verbose_name=_("who knows it")
    )
    bearer = models.ForeignKey(
        Character, models.PROTECT, related_name="marks_borne", verbose_name=_("whose it is")
    )
    description = LineColumn(_("description"), max_length=limits.REASON, blank=True)
    retired = models.BooleanField(_("retired"), default=False)
    # The theft that left it, if one did, and at which step.
    theft = models.ForeignKey(Theft, models.PROTECT, null=True, editable=False, related_name="marks")
    stage = models.CharField(max_length=10, blank=True, editable=False)
    # A mark that its theft takes back keeps its row, so that the description is there if it returns.
    stands = models.BooleanField(default=True, editable=False)

    objects = MarkQuerySet.as_manager()

    class Meta:
        verbose_name = _("distinguishing mark")
        verbose_name_plural = _("distinguishing marks")
        constraints = [
            models.UniqueConstraint(fields=["theft", "stage"], name="mark_once_a_step"),
            models.CheckConstraint(name="mark_takes_two", condition=~models.Q(knower=models.F("bearer"))),
        ]

    def __str__(self) -> str:
        return f"{self.knower} → {self.bearer}"

    def home(self) -> Campaign:
        return self.knower.campaign

    def is_secret(self) -> bool:
        return self.knower.hidden or self.bearer.hidden

    def concerns(self) -> tuple[str, ...]:
        return (str(self.knower_id), str(self.bearer_id))
