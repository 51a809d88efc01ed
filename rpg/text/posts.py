"""From entries to posts that are ready to paste, in the campaign's language and its forum's dialect."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.urls import reverse
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from rpg.access import Seat
from rpg.hosting.addresses import public_url
from rpg.markup import forum
from rpg.markup.dialects import Dialect
from rpg.markup.document import (
    Block,
    Document,
    Heading,
    Inline,
    Lines,
    Link,
    Own,
    Prose,
    joined,
    plain,
    say,
)
from rpg.markup.html import render_html
from rpg.models import Entry, Scene
from rpg.models import Prose as StoredProse
from rpg.systems import Section, systems
from rpg.text import history
from rpg.text.comparison import comparison_of
from rpg.text.dice import dice_line
from rpg.wording import money_named


@dataclass(frozen=True)
class Post:
    """`key` names its room for prose, if it has any."""

    label: str
    document: Document
    dialect: Dialect
    language: str
    key: str = ""
    prose: str = ""
    is_merged: bool = False

    @cached_property
    def parts(self) -> list[str]:
        return forum.render(self.document, self.dialect)

    @property
    def preview(self) -> SafeString:
        return mark_safe(render_html((*self.document.blocks, Lines((self.document.footer,)))))


def as_one(posts: Sequence[Post], label: str) -> Post:
    """Several posts as one, which ends with the last one's checkpoint."""
    last = posts[-1]
    blocks = tuple(block for post in posts for block in post.document.blocks)
    return Post(label, Document(blocks, last.document.footer), last.dialect, last.language, is_merged=True)


def document_of(telling: Section, prose: str = "", footer: Inline = ()) -> Document:
    title = Heading(telling.title, is_title=True)
    return Document((title, *([Prose(prose)] if prose else ()), *telling.blocks), footer)


class PostWriter:
    """Writes the posts of one scene, or of no scene, for one seat. Only a GM's copy has the GM's prose."""

    def __init__(self, seat: Seat, scene: Scene | None = None) -> None:
        self.campaign = seat.campaign
        self.scene_with_prose = scene if seat.is_gm else None

    def posts(self, entry: Entry) -> list[Post]:
        """Every post that an entry gives."""
        return self.posts_by_entry([entry])[entry]

    def posts_by_entry(self, entries: Sequence[Entry]) -> dict[Entry, list[Post]]:
        """The prose of them all takes one query."""
        with translation.override(self.campaign.language), money_named(self.campaign.money):
            told = {entry: self._with_notices(entry) for entry in entries}
            prose = self._prose_for(telling for tellings in told.values() for telling in tellings)
            return {entry: [self._post(telling, entry, prose) for telling in told[entry]] for entry in told}

    def post(self, write: Callable[[], Section], witness: Entry | None = None) -> Post:
        """A post with no entry of its own. Its checkpoint is that of `witness`, or of the chain's head."""
        with translation.override(self.campaign.language), money_named(self.campaign.money):
            telling, witness = write(), witness or self.campaign.entries.latest("number")
            return self._post(telling, witness, self._prose_for([telling]))

    def correction(self, step: Entry) -> list[Post]:
        """The post for the correction or re-roll that redid this step, if one did."""
        redo = step.public_data.redo
        return self.posts(self.campaign.entries.get(number=redo.correction)) if redo else []

    def called_off(self, scene: Scene) -> list[Post]:
        """The post that calls a scene off, if it was."""
        notice = scene.entries.filter(kind="called_off").first() if scene.status == "called_off" else None
        return self.posts(notice) if notice else []

    def _with_notices(self, entry: Entry) -> list[Section]:
        tellings = list(self._tellings(entry))
        if tellings:
            tellings[-1] = replace(tellings[-1], blocks=(*tellings[-1].blocks, *self._notices(entry)))
        return tellings

    def _tellings(self, entry: Entry) -> Sequence[Section]:
        if system := systems().get(entry.public_data.system):
            return system.posts(entry)
        telling, scene = _as_posted(entry), entry.public_data.scene
        # On the forum, nothing else says which scene this is about.
        title = joined([telling.title, scene.title], " · ") if scene else telling.title
        blocks = tuple(_what_changed(entry)) if entry.kind in ("correction", "reroll") else telling.blocks
        return [Section(title, blocks, f"entry-{entry.number}")]

    def _prose_for(self, tellings: Iterable[Section]) -> Mapping[str, str]:
        scene, keys = self.scene_with_prose, {telling.key for telling in tellings if telling.key}
        return prose_by_key(scene, keys) if scene and keys else {}

    def _post(self, telling: Section, entry: Entry, written: Mapping[str, str]) -> Post:
        if entry.kind in ("correction", "reroll"):
            last = max(comparison_of(entry).again.values(), default=entry.number)
            entry = self.campaign.entries.only("campaign", "number", "hash").get(number=last)
        key, prose = telling.key if self.scene_with_prose else "", written.get(telling.key, "")
        document = document_of(telling, prose, self._footer(entry))
        return Post(plain(telling.title), document, self.campaign.dialect, self.campaign.language, key, prose)

    def _footer(self, entry: Entry) -> Inline:
        url = public_url(reverse("entry", args=[self.campaign.reader_door, entry.number]))
        code = say(_("Check code: %(code)s"), code=Own(entry.checkpoint))
        return joined([Link(url, Own(_("See it in the log"))), code], " · ") if url else code

    def _notices(self, entry: Entry) -> Iterator[Block]:
        """Dice that did not come straight from the server say so wherever they are posted."""
        if entry.public_data.outside:
            yield Lines((Link(entry.public_data.outside, Own(_("These dice were rolled elsewhere."))),))
        if entry.kind != "roll" or not entry.public_data.redo:
            return
        redo = entry.public_data.redo
        first, notice = self.campaign.entries.filter(number__in=(redo.of, redo.correction)).defer(
            "private", "sealed"
        )
        if notice.kind == "reroll" and first.public_data.dice != entry.public_data.dice:
            reason = history.public_event(notice).reason
            yield Lines(
                (say(_("Re-rolled: %(reason)s"), reason=reason), _dice(_("First roll — %(dice)s"), first))
            )


def _what_changed(notice: Entry) -> Iterator[Block]:
    compared = comparison_of(notice)
    yield from history.why_redone(notice, history.public_event(notice))
    if notice.kind == "reroll":
        first, new = Entry.objects.filter(campaign=notice.campaign_id, number__in=min(compared.again.items()))
        yield Lines((_dice(_("First roll — %(dice)s"), first), _dice(_("New roll — %(dice)s"), new)))
    unchanged = Lines((Own(_("Nothing changes in what has been posted so far.")),))
    yield from [*compared.changes, *compared.dropped] or [unchanged]
    yield from compared.goods


def _as_posted(entry: Entry) -> Section:
    """A secret free roll is posted in full once it is revealed."""
    event = history.event_of(entry) if entry.kind == "free_roll" else history.public_event(entry)
    return history.tell(entry, event)


def _dice(wording: str, entry: Entry) -> Inline:
    return say(wording, dice=dice_line(entry))


def prose_by_key(scene: Scene, keys: Collection[str]) -> dict[str, str]:
    return dict(StoredProse.objects.filter(scene=scene.pk, key__in=keys).values_list("key", "text"))
