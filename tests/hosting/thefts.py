"""Playing thefts over HTTP, as a GM's browser does."""

import re
from dataclasses import dataclass
from uuid import uuid4

# One answer for whichever step comes next: each step's form takes the fields that it knows.
ANSWERS = {
    "people": "ordinary",
    "place": "ordinary",
    "reach": "ordinary",
    "target": "gold",
    "choice": "go_on",
}


@dataclass(frozen=True)
class TheftPage:
    path: str
    text: str

    @property
    def dice(self):
        return sorted(map(int, re.findall(r'<span class="die">.*?(\d+)</span>', self.text)))

    @property
    def is_over(self):
        return f'action="{self.path}move/"' not in self.text

    @property
    def revision(self):
        return int(re.search(r'name="revision" value="(\d+)"', self.text)[1])


def start(visitor, door, thief, victim):
    fields = {**ANSWERS, "thief": thief, "victim": victim, "token": uuid4()}
    reply = visitor.post(f"/{door}/thefts/new/", fields)
    assert reply.status == 302, reply.text
    return TheftPage(reply.location, visitor.get(reply.location).text)


def send_step(visitor, page):
    return visitor.post(f"{page.path}move/", {**ANSWERS, "revision": page.revision}, {"HX-Request": "true"})


def step(visitor, page, *, accepting=(200,)):
    reply = send_step(visitor, page)
    assert reply.status in accepting, reply.text
    return TheftPage(page.path, reply.text)


def play_out(visitor, page):
    # Approach, the choice to go on, lift and getaway.
    for _ in range(4):
        page = page if page.is_over else step(visitor, page)
    assert page.is_over
    return page


def give_gold(visitor, door, character, amount):
    path = f"/{door}/characters/{character}/"
    seen = re.search(r'name="goods-seen" value="(\d+)"', visitor.get(path).text)[1]
    reply = visitor.post(path, {"goods-amount": amount, "goods-seen": seen})
    assert reply.status == 302, reply.text
