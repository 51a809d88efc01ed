"""Which posts of a thread are this round's orders, and for whom."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from combat.threads.split import Post
from combat.threads.titles import titles_in
from combat.threads.writers import Writers, key_of
from rpg.core.checkpoints import find_checkpoints

Why = Literal["", "gm", "stranger", "no_author", "other_round", "older", "fallen"]


@dataclass(frozen=True)
class Sorted:
    """A post and whose it seems to be. It counts unless `passed_over` says why not."""

    post: Post
    fighter: str = ""
    is_guess: bool = False
    passed_over: Why = ""


def sort_posts(
    posts: Sequence[Post], writers: Writers, round_number: int, standing: Collection[str]
) -> list[Sorted]:
    """Each fighter's last post counts, if it follows the GM's post that opened this round."""
    titles = [titles_in(post.text) for post in posts]
    opened = {index: one.round for index, own in enumerate(titles) for one in own.values() if one.opens}
    last = max(opened, default=-1)
    gms = {key_of(posts[index].author) for index in opened} - {""}
    found = []
    for index, (post, own) in enumerate(zip(posts, titles, strict=True)):
        signed = {row: title for row, title in own.items() if writers.has(title.rest)}
        title = next(iter(signed.values()), None)
        one = _matched(_without(post, signed) if title else post, writers, title.rest if title else "")
        its_round = title.round if title else opened.get(last, round_number)
        if index in opened or (key_of(post.author) in gms and not writers.has(post.author)):
            one = Sorted(post, passed_over="gm")
        elif not one.fighter:
            one = replace(one, passed_over="stranger" if post.author else "no_author")
        elif index < last or its_round != round_number:
            one = replace(one, passed_over="other_round")
        elif one.fighter not in standing:
            one = replace(one, passed_over="fallen")
        found.append(one)
    return _newest(found, writers)


def _without(post: Post, titles: Collection[str]) -> Post:
    """A post that Rollbook wrote for a player has a title and a checkpoint, which are not the order."""
    rows = (row for row in post.text.split("\n") if row not in titles and not find_checkpoints(row))
    return replace(post, text="\n".join(rows).strip())


def _matched(post: Post, writers: Writers, titled: str) -> Sorted:
    match, by_title = writers.match(post.author), writers.match(titled).fighters
    is_sure = match.is_exact and post.is_author_sure
    if both := [one for one in match.fighters if one in by_title]:
        return Sorted(post, both[0], is_guess=len(both) > 1)
    if len(match.fighters) > 1:
        return Sorted(post, (writers.named_in(post.text, match.fighters) or match.fighters)[0], is_guess=True)
    if fighters := match.fighters or by_title:
        return Sorted(post, fighters[0], is_guess=not is_sure or bool(by_title))
    return Sorted(post)


def _newest(found: Sequence[Sorted], writers: Writers) -> list[Sorted]:
    """A post under the very name goes before a later one under a name that is only like it."""
    counting = [(index, one) for index, one in enumerate(found) if not one.passed_over]
    counting.sort(key=lambda pair: writers.has(pair[1].post.author))
    newest = {one.fighter: index for index, one in counting}
    return [
        one
        if one.passed_over or newest[one.fighter] == index
        else replace(one, passed_over="older" if index < newest[one.fighter] else "stranger")
        for index, one in enumerate(found)
    ]
