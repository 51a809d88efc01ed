"""Orders as text: a pasted post, or the lines of a round that is being corrected."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.order_text.read import read_post
from combat.order_text.reader import Reading
from combat.order_text.scene import OrderContext
from combat.order_text.write import write_order
from combat.play import moves
from combat.play.drafts import DraftOrder
from combat.play.planning import Planning, commander_of
from combat.rules.actions.known import with_saved_effects
from combat.rules.orders import Improvise, Order
from combat.rules.round import turn_order
from combat.text.orders import line_of
from rpg.core.refusals import Refusal
from rpg.core.text import tidy
from rpg.fields import ProseField, as_validation_error
from rpg.wording import explain

MOST_OTHERS = 4


def digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class PhraseRow:
    """`problem` says why it was not read, and `guess` why its `meaning` may be wrong."""

    text: str
    meaning: str
    problem: str
    guess: str = ""


@dataclass(frozen=True)
class ReadOrder:
    """One fighter's part of a post. `others` are further likely orders, and `stacks` its stacks' parts."""

    order: Order
    phrases: tuple[PhraseRow, ...]
    fighter_id: str = ""
    name: str = ""
    line: str = ""
    others: tuple[tuple[Order, str], ...] = ()
    passed_over: tuple[str, ...] = ()
    stacks: tuple["ReadOrder", ...] = ()

    @property
    def unread(self) -> tuple[str, ...]:
        return tuple(phrase.text for phrase in self.phrases if phrase.problem)

    @property
    def parts(self) -> tuple["ReadOrder", ...]:
        """That of each fighter whom the post gives an order."""
        return tuple(part for part in (self, *self.stacks) if part.phrases)

    @property
    def is_guess(self) -> bool:
        return any(phrase.guess for part in self.parts for phrase in part.phrases)

    @property
    def is_usable(self) -> bool:
        return any(part.order or part.others or not part.unread for part in self.parts)

    @property
    def stamp(self) -> str:
        """Of all that could be saved, so that nothing is saved that was not shown."""
        offered = [(part.fighter_id, part.order, [*dict(part.others)], part.unread) for part in self.parts]
        return digest((offered, self.is_guess))

    def drafts(self, post: str, data: Mapping[str, Any]) -> dict[str, DraftOrder]:
        """By fighter id, with the readings that were picked in `combat/fight/order/reading.html`."""
        drafts = {}
        for part in self.parts:
            picked = [order for order, line in part.others if line == data.get(f"reading-{part.fighter_id}")]
            if picked:
                drafts[part.fighter_id] = DraftOrder(picked[0], post)
            elif part.order or not part.unread:
                drafts[part.fighter_id] = DraftOrder(part.order, post, part.unread)
        return drafts


def read_order(text: str, planning: Planning, fighter_id: str) -> ReadOrder:
    is_gm = planning.viewer is None
    scene = OrderContext(planning.rulebook, planning.view, fighter_id, knows_hidden_spells=is_gm)
    return _in_rows(read_post(text, scene), planning, fighter_id)


def read_as_posted(text: str, planning: Planning, fighter_id: str) -> ReadOrder:
    """A post cannot mean a fighter or a spell that is hidden from its writer."""
    writer = planning.viewer or commander_of(planning.fight.fighter(fighter_id))
    return read_order(text, replace(planning, viewer=writer), fighter_id)


def _in_rows(reading: Reading, planning: Planning, fighter_id: str) -> ReadOrder:
    rows = (
        PhraseRow(
            one.text,
            in_words(planning, one.actions),
            explain(one.refusal) if one.refusal else "",
            explain(one.guess) if one.guess else "",
        )
        for one in reading.phrases
    )
    return ReadOrder(
        reading.order,
        tuple(rows),
        fighter_id,
        planning.names[fighter_id],
        in_words(planning, reading.order),
        others=tuple((order, in_words(planning, order)) for order in reading.others[:MOST_OTHERS]),
        passed_over=reading.passed_over,
        stacks=tuple(
            _in_rows(one, planning, key) for key, one in reading.stacks.items() if planning.commands(key)
        ),
    )


def in_words(planning: Planning, order: Order) -> str:
    return write_order(order, planning.names, cells=planning.cells)


class PasteForm(forms.Form):
    text = ProseField(
        label=_("Post or order"),
        required=True,
        help_text=_("Paste the whole post, or type a line such as: D5; strike the skeletons; defend"),
        widget=forms.Textarea({"rows": 4, "data-rich-paste": ""}),
    )

    def drafts(self, reading: ReadOrder) -> dict[str, DraftOrder]:
        return reading.drafts(self.cleaned_data["text"], self.data)

    def why_not_saved(self, reading: ReadOrder) -> Refusal | None:
        """`shown` is the stamp of the preview. A post that is sent without one is saved as it reads."""
        if self.data.get("shown", reading.stamp) != reading.stamp:
            return Refusal("The post now reads differently, so nothing was saved. Check the new reading.")
        return None if self.drafts(reading) else Refusal("Pick one of the readings, or change the post.")


class RoundOrdersForm(forms.Form):
    """A line for each fighter. One that is left as it stands keeps its order exactly."""

    def __init__(self, *args: Any, planning: Planning, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.planning = planning
        self.orders = dict(planning.all_orders)
        for fighter_id in turn_order(planning.fight):
            fighter = planning.commanded(fighter_id)
            self.fields[fighter_id] = ProseField(label=fighter.name, widget=forms.Textarea({"rows": 2}))
            self.initial[fighter_id] = line_of(planning, fighter) if fighter_id in self.orders else ""

    def clean(self) -> None:
        for fighter_id, text in list(self.cleaned_data.items()):
            if tidy(text) != tidy(self.initial[fighter_id]):
                try:
                    self.orders[fighter_id] = self._read(fighter_id, text) if text else ()
                except forms.ValidationError as error:
                    self.add_error(fighter_id, error)

    def move(self) -> moves.Roll:
        return moves.Roll(self.planning.fight.round, self.orders)

    def _read(self, fighter_id: str, text: str) -> Order:
        with as_validation_error():
            reading = read_order(text, self.planning, fighter_id)
        # Nobody confirms these lines, so a guess will not do.
        if doubts := [one for one in reading.phrases if one.problem or one.guess]:
            raise forms.ValidationError([f"“{one.text}” — {one.problem or one.guess}" for one in doubts])
        if reading.stacks:
            raise forms.ValidationError(_("Write each fighter's order on its own line."))
        # A line does not spell out an ability's effects, so those that the GM gave it carry over.
        effects = {
            one.text: one.effects for one in self.orders.get(fighter_id, ()) if isinstance(one, Improvise)
        }
        order = tuple(
            replace(one, effects=effects.get(one.text, ())) if isinstance(one, Improvise) else one
            for one in reading.order
        )
        return with_saved_effects(self.planning.fight.fighter(fighter_id).sheet, order)
