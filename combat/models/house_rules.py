"""A campaign stores only where it departs from the built-in rulebook."""

from typing import Any

from django.db import models
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from combat.models.base import one_of
from combat.rules.catalog.row_types import SHAPES, Row, effects_of
from combat.rules.catalog.rows import Spell
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.catalog.sources import NUMBERS
from combat.rules.effect_kinds import Note
from combat.wording import RULE_NAMES, facts, row_name
from combat.wording.labels import ROW_KINDS, ROW_LABELS
from combat.wording.sentences import full_name
from rpg.core import codec
from rpg.core.events import Fact
from rpg.core.schema import Schema
from rpg.fields import as_validation_error
from rpg.models import Campaign, Recorded
from rpg.models.columns import LineColumn
from rpg.wording import COLOUR_NAMES

RULEBOOK: Schema[Rulebook] = Schema(Rulebook)
CHANGES: Schema[dict[str, Any]] = Schema(dict[str, Any])
ROWS: dict[str, Schema[Row]] = {table: Schema(shape) for table, shape in SHAPES.items()}


class HouseRules(Recorded):
    """The switches and numbers."""

    campaign = models.OneToOneField(Campaign, models.PROTECT, related_name="+", verbose_name=_("campaign"))
    changes = models.TextField(blank=True, editable=False)

    class Meta:
        verbose_name = _("house rules of combat")
        verbose_name_plural = _("house rules of combat")

    def __str__(self) -> str:
        return self.campaign.name

    def home(self) -> Campaign:
        return self.campaign

    def clean(self) -> None:
        with as_validation_error():
            self.facts()

    @property
    def rulebook(self) -> Rulebook:
        """These numbers, over the built-in tables."""
        changes = codec.unpack(CHANGES, self.changes) if self.changes else {}
        changed = RULEBOOK.load(changes)
        return Rulebook(**{name: getattr(changed, name) for name in NUMBERS})

    @rulebook.setter
    def rulebook(self, rulebook: Rulebook) -> None:
        data, usual = RULEBOOK.dump(rulebook), RULEBOOK.dump(Rulebook())
        changes = {name: data[name] for name in NUMBERS if data[name] != usual[name]}
        self.changes = codec.pack(CHANGES, changes) if changes else ""

    def facts(self) -> dict[str, Fact]:
        rulebook = self.rulebook
        return {name: facts.fact_of(getattr(rulebook, name)) for name in NUMBERS}

    @classmethod
    def fact_label(cls, name: str) -> str:
        return str(RULE_NAMES.get(name, name))


class TableRow(Recorded):
    """A row that the GM added, or a built-in one that was changed or `removed`."""

    recorded = ("colour", "removed")

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+", verbose_name=_("campaign"))
    table = models.CharField(max_length=10, choices=ROW_KINDS)
    key = LineColumn(pgettext_lazy("of a thing", "name"))
    body = models.TextField(editable=False)
    colour = models.CharField(_("colour"), max_length=10, choices=COLOUR_NAMES, blank=True)
    removed = models.BooleanField(_("removed"), default=False)
    example = models.BooleanField(_("example"), default=False, editable=False)

    class Meta:
        ordering = ["key"]
        verbose_name = _("combat rule")
        verbose_name_plural = _("combat rules")
        constraints = [
            models.UniqueConstraint(fields=["campaign", "table", "key"], name="table_row_once"),
            one_of("table_row_table_known", "table", *SHAPES),
            models.CheckConstraint(
                name="only_potions_have_a_colour",
                condition=models.Q(table="potions", colour__in=tuple(COLOUR_NAMES))
                | (~models.Q(table="potions") & models.Q(colour="")),
            ),
        ]

    def __str__(self) -> str:
        # This goes on record, where it must not depend on the language of the GM's browser.
        with translation.override(self.campaign.language):
            return full_name(self.table, self.key)

    def home(self) -> Campaign:
        return self.campaign

    def is_secret(self) -> bool:
        row = self.value
        has_note = any(isinstance(effect, Note) for effect in effects_of(row))
        return has_note or (isinstance(row, Spell) and row.hidden)

    def clean(self) -> None:
        if self.table in ROWS:
            with as_validation_error():
                self.facts()

    @property
    def title(self) -> str:
        return row_name(self.table, self.key)

    @property
    def value(self) -> Row:
        return codec.unpack(ROWS[self.table], self.body)

    @value.setter
    def value(self, row: Row) -> None:
        self.body = codec.pack(ROWS[self.table], row)

    def facts(self) -> dict[str, Fact]:
        values = {f"{self.table}.{name}": facts.fact_of(value) for name, value in vars(self.value).items()}
        return {"key": self.key} | values | super().facts()

    @classmethod
    def fact_label(cls, name: str) -> str:
        table, _dot, field = name.partition(".")
        return str(ROW_LABELS.get(table, {}).get(field) or super().fact_label(name))

    @classmethod
    def fact_text(cls, name: str, value: Fact) -> str:
        field = name.partition(".")[2]
        return (facts.text_of(field, value) if field else None) or super().fact_text(name, value)
