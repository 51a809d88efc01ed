"""Rolling a round, publishing it, and ending the fight."""

from combat.models import CombatSheet, Encounter
from combat.play import moves
from combat.play.drafts import LOCK, order_key, results_key
from combat.rules.state import Fight
from combat.services.orders import Desk
from rpg.access import Actor
from rpg.core.refusals import Refusal
from rpg.services.dice import Outside
from rpg.services.drafts import drop_drafts, save_prose
from rpg.services.edits import save_rows
from rpg.services.scenes import advance, holding


def roll_round(*, scene: Encounter, revision: int, actor: Actor, outside: Outside | None = None) -> None:
    with holding(scene, revision):
        desk = Desk.of(scene)
        if not desk.is_locked:
            raise Refusal("Lock the orders before any die is rolled.")
        fight, drafts = desk.bout.fight, desk.orders
        advance(scene=scene, revision=revision, actor=actor, move=desk.roll, outside=outside)
        # A pasted post stays with its order, outside the chain, as prose does.
        for fighter_id, draft in drafts.items():
            if draft.pasted:
                save_prose(scene=scene, key=order_key(fight.round, fighter_id), text=draft.pasted)
        used = [key for key in desk.drafts if key.startswith(order_key(fight.round, ""))]
        drop_drafts(scene=scene, keys=[LOCK, *used])


def publish_results(*, scene: Encounter, revision: int, actor: Actor, prose: str | None = None) -> None:
    with holding(scene, revision):
        key = results_key(Desk.of(scene).bout.fight.round)
        advance(scene=scene, revision=revision, actor=actor, move=moves.Publish())
        if prose is not None:
            save_prose(scene=scene, key=key, text=prose)


def end_fight(*, scene: Encounter, revision: int, actor: Actor, carry_wounds: bool, winner: str = "") -> None:
    with holding(scene, revision):
        fight = Desk.of(scene).bout.fight
        advance(scene=scene, revision=revision, actor=actor, move=moves.End(carry_wounds, winner))
        save_rows(actor=actor, rows=_sheets_after(scene, fight, carry_wounds))


def _sheets_after(scene: Encounter, fight: Fight, carry_wounds: bool) -> list[CombatSheet]:
    """The characters' sheets, with their wounds or healed. The fallen come round with 1 HP."""
    fighters = {fighter.owner: fighter for fighter in fight.fighters if fighter.owner}
    theirs = CombatSheet.objects.filter(character__campaign=scene.campaign, character__in=list(fighters))
    sheets = list(theirs.select_related("character__campaign"))
    for sheet in sheets:
        fighter = fighters[str(sheet.character_id)]
        sheet.hp_left = max(1, fighter.hp) if carry_wounds and fighter.hp < sheet.hp else None
        sheet.mp_left = fighter.mp if carry_wounds and fighter.mp < sheet.mp else None
    return sheets
