"""Going back: void a step and everything after it, then play on with the dice that are on record."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from django.db import transaction

from rpg.access import Actor
from rpg.core.dice import NotRolled
from rpg.core.entries import Redo
from rpg.core.events import Voided
from rpg.core.play import Happening
from rpg.core.refusals import Refusal
from rpg.models import Entry, Scene
from rpg.services.dice import Outside, RecordedDice
from rpg.services.drafts import put_drafts
from rpg.services.record import append
from rpg.services.scenes import holding, reload, settle, take_step
from rpg.systems import system_of

# The kinds of step that can be done again another way.
CORRECTABLE = ("roll", "choice")


@dataclass(frozen=True)
class Rewrite:
    """What a correction did, or would do. `left` are the voided steps that the replay did not reach."""

    notice: Entry
    voided: Sequence[Entry]
    redone: Sequence[Entry]
    left: Sequence[Entry]
    stopped_by: Literal["die", "step"] | None


def correct(*, scene: Scene, revision: int, actor: Actor, number: int, move: Any, reason: str) -> Rewrite:
    """Do step `number` again as `move`, with the same dice. Only a die that it never had is rolled."""
    with holding(scene, revision):
        return _rewrite(scene, actor, number, move, reason, RecordedDice(scene.campaign, str(scene.pk)))


def reroll(
    *, scene: Scene, revision: int, actor: Actor, number: int, reason: str, outside: Outside | None = None
) -> Rewrite:
    """Do step `number` again as it was, with new dice."""
    with holding(scene, revision):
        step = standing_step(scene, number)
        if step.kind != "roll":
            raise Refusal("That step has no dice to roll again.")
        dice = RecordedDice(scene.campaign, str(scene.pk), afresh=True, outside=outside)
        return _rewrite(scene, actor, number, move_of(step), reason, dice)


def preview(*, scene: Scene, revision: int, actor: Actor, number: int, move: Any) -> Rewrite:
    """Run the correction with recorded dice alone, and take it all back."""
    try:
        with holding(scene, revision):
            dice = RecordedDice(scene.campaign, str(scene.pk), may_roll=False)
            rewrite = _rewrite(scene, actor, number, move, "", dice)
            transaction.set_rollback(True)
            return rewrite
    finally:
        reload(scene)


def standing_step(scene: Scene, number: int) -> Entry:
    step = scene.entries.standing_steps().filter(number=number, kind__in=CORRECTABLE).first()
    if step is None or scene.status == Scene.Status.CALLED_OFF:
        raise Refusal("Entry #%(number)s is not a step that can be done again.", number=number)
    return step


def move_of(step: Entry) -> Any:
    return system_of(step.scene).moves.load(step.kept.move) if step.scene else None


def state_before(scene: Scene, number: int) -> Any:
    earlier = scene.entries.standing_steps().filter(number__lt=number).latest("number")
    return system_of(scene).states.load(earlier.kept.state)


def _rewrite(scene: Scene, actor: Actor, number: int, move: Any, reason: str, dice: RecordedDice) -> Rewrite:
    system = system_of(scene)
    voided = list(scene.entries.standing_steps().filter(number__gte=standing_step(scene, number).number))
    notice = _void(scene, actor, voided, reason, kind="reroll" if dice.afresh else "correction")
    moves = [move, *(system.moves.load(step.kept.move) for step in voided[1:])]
    redone: list[Entry] = []

    def stop(position: int, cause: Literal["die", "step"]) -> Rewrite:
        put_drafts(scene=scene, drafts=system.as_drafts(moves[position:]))
        return Rewrite(notice, voided, redone, voided[position:], cause)

    for position, (step, again) in enumerate(zip(voided, moves, strict=True)):
        verdict = system.replay(system.state_of(scene), again) if position else "play"
        if verdict == "stop":
            return stop(position, "step")
        if verdict == "skip":
            continue
        try:
            with transaction.atomic():
                redo = Redo(of=step.number, correction=notice.number)
                redone.append(take_step(scene=scene, actor=actor, move=again, dice=dice, redo=redo))
        except NotRolled:
            return stop(position, "die")
        except Refusal:
            if not position:
                raise
            return stop(position, "step")
        dice = RecordedDice(scene.campaign, str(scene.pk), may_roll=False)
    return Rewrite(notice, voided, redone, [], None)


def _void(
    scene: Scene, actor: Actor, steps: Sequence[Entry], reason: str, kind: Literal["correction", "reroll"]
) -> Entry:
    earlier = state_before(scene, steps[0].number)
    happening = Happening(
        kind,
        Voided(tuple(step.number for step in steps), reason),
        transfers=tuple(transfer.reversed() for step in steps for transfer in step.kept.transfers),
        characters=tuple(pk for step in steps for pk in step.said.characters),
    )
    notice = append(campaign=scene.campaign, actor=actor, happening=happening, scene=scene)
    settle(scene, earlier)
    return notice
