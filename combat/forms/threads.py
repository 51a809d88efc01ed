"""A pasted thread: whose each post is, how it reads, and which orders it would replace."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.forms.order_text import ReadOrder, digest, in_words, read_as_posted
from combat.library.pictures import with_pictures
from combat.play.drafts import DraftOrder
from combat.play.planning import Planning
from combat.rules.view import FighterView
from combat.threads.choose import Sorted, sort_posts
from combat.threads.split import split_thread
from combat.threads.writers import Writers
from rpg.core.refusals import Refusal
from rpg.fields import as_validation_error
from rpg.models import Campaign
from rpg.wording import explain

PASSED_OVER = {
    "gm": _("the GM's post"),
    "stranger": _("not in this fight"),
    "no_author": _("no author found"),
    "other_round": _("from another round"),
    "older": _("another post counts"),
    "fallen": _("the fighter has fallen"),
    "": _("left out by you"),
}


@dataclass(frozen=True)
class OldOrder:
    """An order that a post would replace, and whether it is to."""

    fighter_id: str
    name: str
    line: str
    is_replaced: bool


@dataclass(frozen=True)
class PostRow:
    """A post has a `fighter` and a `reading` or a `problem`, or else the reason why it is `passed_over`."""

    number: int
    author: str
    text: str
    passed_over: str = ""
    fighter: FighterView | None = None
    is_guess: bool = False
    has_open_quote: bool = False
    reading: ReadOrder | None = None
    problem: str = ""
    old: tuple[OldOrder, ...] = ()
    picked: tuple[str, ...] = ()


def writers_of(campaign: Campaign, planning: Planning) -> Writers:
    """A stack goes by its leader's names too, unless the leader is there to order it."""
    fighters = [one for one in planning.fight.fighters if one.player]
    present = {one.owner for one in fighters if one.standing}
    known = {
        str(pk): names for pk, *names in campaign.characters.values_list("pk", "name", "player", "handle")
    }
    return Writers(
        {
            one.id: [one.name, *known.get(one.owner or ("" if one.leader in present else one.leader), ())]
            for one in sorted(fighters, key=lambda one: not one.standing)
        }
    )


class ThreadForm(forms.Form):
    """Besides the paste, it takes what was chosen for each post in `combat/fight/thread/post.html`."""

    text = forms.CharField(
        label=_("The page or the posts"),
        widget=forms.Textarea({"rows": 8, "data-rich-paste": "thread", "spellcheck": "false"}),
    )

    def __init__(self, *args: Any, campaign: Campaign, planning: Planning, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.planning, self.writers = planning, writers_of(campaign, planning)
        standing = with_pictures(planning.view).standing
        self.fighters = {one.id: one for one in standing if one.id in self.writers.names}
        self.posts: list[Sorted] = []
        self.fields["text"].widget.attrs["autofocus"] = not self.is_bound

    def clean_text(self) -> str:
        with as_validation_error():
            posts = split_thread(self.cleaned_data["text"], self.writers)
        self.posts = sort_posts(posts, self.writers, self.planning.fight.round, self.fighters)
        if not self.posts:
            raise forms.ValidationError(_("There is no post in this text."))
        return str(self.cleaned_data["text"])

    @cached_property
    def paste_stamp(self) -> str:
        """Choices name a post by its number, so they hold only for the same posts in the same round."""
        return digest((self.planning.fight.round, [one.post for one in self.posts]))

    @property
    def stamp(self) -> str:
        """Of all that saving would do, so that nothing is saved that was not shown."""
        readings = [(row.number, row.reading.stamp) for row in self.counted if row.reading]
        present = [self.planning.all_orders.get(part.fighter_id) for part in self.parts]
        return digest((self.paste_stamp, readings, present))

    @property
    def parts(self) -> list[ReadOrder]:
        """That of each fighter whom a post gives an order."""
        return [part for row in self.counted if row.reading for part in row.reading.parts]

    @property
    def counted(self) -> list[PostRow]:
        return [row for row in self._rows if row.fighter]

    @property
    def passed_over(self) -> list[PostRow]:
        return [row for row in self._rows if not row.fighter]

    @property
    def missing(self) -> list[str]:
        """The players' fighters who have neither a post nor an order."""
        told = {*(part.fighter_id for part in self.parts), *self._chosen.values(), *self.planning.drafts}
        return [one.name for one in self.fighters.values() if one.id not in told]

    @property
    def kept(self) -> dict[str, str]:
        """The names, by id, of the fighters whose present order stays in place of their post."""
        return {old.fighter_id: old.name for row in self.counted for old in row.old if not old.is_replaced}

    @property
    def to_save(self) -> dict[str, DraftOrder]:
        """The orders in the posts that count, by fighter id, but for those whose present order is kept."""
        return {
            fighter_id: draft
            for row in self.counted
            if row.reading
            for fighter_id, draft in row.reading.drafts(row.text, self.data).items()
            if fighter_id not in self.kept
        }

    def drafts(self) -> dict[str, DraftOrder]:
        """The orders to save, by fighter id. Raises `Refusal` unless they are the ones that were shown."""
        if self.data.get("stamp") != self.stamp:
            raise Refusal("A post or an order has changed, so nothing was saved. Check them, and save again.")
        if not (drafts := self.to_save):
            raise Refusal(
                "There is no new order to save. Choose a fighter for a post, or an order to replace."
            )
        return drafts

    @cached_property
    def _sent(self) -> Mapping[str, Any]:
        return self.data if self.data.get("paste") == self.paste_stamp else {}

    @cached_property
    def _chosen(self) -> dict[int, str]:
        """Each counted post's fighter. A post that has just been given a fighter takes it from any other."""
        wanted = {
            number: self._sent.get(f"who-{number}", "" if one.passed_over else one.fighter)
            for number, one in enumerate(self.posts)
        }
        in_turn = sorted(wanted, key=lambda number: wanted[number] != self._sent.get(f"was-{number}", ""))
        posts = {wanted[number]: number for number in in_turn if wanted[number] in self.fighters}
        return {number: fighter_id for fighter_id, number in posts.items()}

    @cached_property
    def _rows(self) -> list[PostRow]:
        return [self._row(number, one) for number, one in enumerate(self.posts)]

    def _row(self, number: int, one: Sorted) -> PostRow:
        text = self._sent.get(f"text-{number}", one.post.text).replace("\r\n", "\n").replace("\0", "")
        row, fighter_id = PostRow(number, one.post.author, text), self._chosen.get(number)
        if fighter_id is None:
            why = one.passed_over or ("older" if one.fighter in self._chosen.values() else "")
            return replace(row, passed_over=str(PASSED_OVER[why]))
        row = replace(
            row,
            fighter=self.fighters[fighter_id],
            is_guess=one.is_guess and fighter_id == one.fighter,
            has_open_quote=one.post.has_open_quote and text == one.post.text,
        )
        try:
            reading = read_as_posted(text, self.planning, fighter_id)
        except Refusal as refusal:
            return replace(row, problem=explain(refusal))
        # A stack that has a post of its own follows that.
        stacks = tuple(part for part in reading.stacks if part.fighter_id not in self._chosen.values())
        reading = replace(reading, stacks=stacks)
        picked = tuple(self._sent.get(f"reading-{part.fighter_id}", "") for part in reading.parts)
        return replace(row, reading=reading, old=tuple(self._old_orders(reading, text)), picked=picked)

    def _old_orders(self, reading: ReadOrder, text: str) -> Iterator[OldOrder]:
        """Unless the GM says otherwise, only a suggestion, a standing order or an earlier post gives way."""
        for part in reading.parts:
            old = self.planning.drafts.get(part.fighter_id)
            if old is None or (old.order == part.order and not part.others):
                continue
            line = in_words(self.planning, old.order)
            if self._sent.get(f"old-{part.fighter_id}") == line:
                is_replaced = f"replace-{part.fighter_id}" in self._sent
            else:
                is_replaced = bool(old.reason) or (old.pasted not in ("", text) and not part.unread)
            yield OldOrder(part.fighter_id, part.name, line, is_replaced)
