"""The steps so far, as the scene's page lays them out."""

from typing import Any

from rpg import history
from rpg.models import Entry
from rpg.services.corrections import CORRECTABLE
from thievery import telling
from thievery.rules.events import Approached, Event, Fled, Lifted
from thievery.rules.sheet import SIDES
from thievery.wording import VERDICTS, total_name


def chapter(step: Entry, *, secrets: bool) -> dict[str, Any]:
    event: Event = history.event_of(step, secrets=secrets)
    told, deed = telling.tell(event), event.deed
    shown = {
        "step": step,
        "heading": telling.heading(event),
        "blocks": told.blocks,
        "is_correctable": step.kind in CORRECTABLE,
    }
    if not isinstance(deed, Approached | Lifted | Fled):
        return shown
    scores = [
        {
            "label": total_name(deed.stage, side),
            "total": deed.contest.of(side).total,
            "faces": [term.value for term in deed.contest.of(side).terms if term.label == "die"],
        }
        for side in SIDES
    ]
    return shown | {
        "scores": scores,
        "won": deed.contest.won,
        "verdict": VERDICTS[deed.stage][deed.contest.won],
        "lines": list(telling.consequences(event)),
        "loot_faces": deed.grasp.faces if isinstance(deed, Lifted) and deed.grasp else (),
        "blocks": told.folded,
    }
