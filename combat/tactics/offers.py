"""Making a whole order out of one action, and working out its numbers."""

from dataclasses import replace
from fractions import Fraction

from combat.rules import grid, orders
from combat.rules.catalog.rows import ORDINARY
from combat.rules.effect_kinds import Damage, Effects, Heal
from combat.rules.grid import Body
from combat.rules.orders import Action, Order
from combat.rules.planning.dry_run import branch
from combat.rules.planning.odds import chance_to_hit, damage_by_face
from combat.rules.round import MANEUVER_DIE
from combat.rules.round_state import Blow, RoundState
from combat.rules.state import Casting
from combat.rules.stats import ap_left, boosted
from combat.rules.turn import attempt
from combat.tactics.choice import Choice, Harm
from combat.tactics.main_action import Aimed, key_of
from combat.tactics.turn_preview import Tried, TurnPreview
from rpg.core import limits


class Offers:
    """`first` is done before anything else, and `stand_on` is where to act from if that can be done."""

    def __init__(self, preview: TurnPreview, first: Order = (), stand_on: Body | None = None) -> None:
        self.preview, self.rulebook, self.id = preview, preview.rulebook, preview.fighter.id
        self.first, self.stand_on = first if preview.after(first) else (), stand_on
        # Blows that differ only in what they carry share these. The state is the one before the blow.
        self._hits: dict[tuple[RoundState, str, str], Fraction] = {}
        self._amounts: dict[tuple[RoundState, Blow], list[int]] = {}

    def offer(
        self, deed: Action, draw: Order = (), concentrate: orders.Concentrate | None = None
    ) -> Choice | None:
        """None if the rules do not allow it in this round."""
        preview = self.preview
        start = (*([concentrate] if concentrate else []), *self.first, *draw)
        if (ready := preview.after(start)) is None:
            return None
        need = preview.need_of(deed, ready.state[self.id].holding)
        for end in dict.fromkeys([self.stand_on, None]):
            moves = preview.way(need, end)
            if moves is not None and (choice := self._choice(start, moves, deed)):
                return choice
        return None

    def walk(self, moves: Order | None) -> Choice | None:
        """As much of the way as its AP allow."""
        preview = self.preview
        ready = preview.after(self.first)
        moves = (moves or ())[: ap_left(ready.state, ready.state[self.id])] if ready else ()
        if orders.Step() not in moves or (done := preview.after(self.first, moves)) is None:
            return None
        return self._whole((*self.first, *moves), orders.Step(), done, moves)

    def _choice(self, start: Order, moves: Order, deed: Action) -> Choice | None:
        preview, parts = self.preview, [start, moves, (deed,)]
        before, done = preview.after(start, moves), preview.after(*parts)
        if before is None or done is None:
            return None
        last, strikes = done, 1
        for action in self._follow_ups(before.state, deed):
            if (further := preview.after(*parts, (action,))) is not None:
                parts.append((action,))
                last, strikes = further, strikes + isinstance(action, orders.Attack)
        choice = self._whole(tuple(action for part in parts for action in part), deed, last, moves)
        if choice is None or not isinstance(deed, Aimed | orders.Drink):
            return choice
        return self._with_numbers(choice, before.state, done, strikes)

    def _follow_ups(self, state: RoundState, deed: Action) -> list[Action]:
        """Further plain blows, with paired weapons or extra attacks, and the reloading of a crossbow."""
        fighter = state[self.id]
        extra = min(boosted(fighter, "attacks", 1), self.preview.ap, limits.ACTIONS) - 1
        if isinstance(deed, orders.Strike):
            return [orders.Strike(deed.target)] * (extra + (fighter.loadout.weapon == "paired"))
        if isinstance(deed, orders.Shoot) and fighter.loadout.weapon == "crossbow":
            return [orders.Reload()]
        if isinstance(deed, orders.Shoot) and deed.arrow == ORDINARY and not deed.potion:
            return [orders.Shoot(deed.target)] * extra
        return []

    def _whole(self, order: Order, deed: Action, done: Tried, moves: Order) -> Choice | None:
        preview, state = self.preview, done.state
        was, now, ap = preview.state[self.id], state[self.id], state.progress[self.id].ap_spent
        if len(order) > limits.ACTIONS:
            return None
        # Defend is paid before the turn, so AP that the turn itself brings cannot pay for it.
        has_spare = ap < preview.ap and ap_left(state, now) and len(order) < limits.ACTIONS
        if has_spare and not isinstance(deed, orders.Defend):
            order = (*order, orders.Defend())
        used = {key: had - now.supplies.get(key, 0) for key, had in was.supplies.items()}
        return Choice(
            key=key_of(order),
            order=order,
            deed=deed,
            ap=ap,
            mana=was.mp - now.mp,
            supplies={key: amount for key, amount in used.items() if amount > 0},
            weapon=now.holding,
            to=preview.end_of(moves).cell if orders.Step() in moves else None,
        )

    def _with_numbers(self, choice: Choice, state: RoundState, done: Tried, strikes: int) -> Choice:
        preview, deed, blows = self.preview, choice.deed, done.blows
        effects, times = self._effects(deed), getattr(deed, "portions", 1)
        if isinstance(deed, orders.Cast):
            choice, blows = self._as_spell(choice, deed, state, blows)
        enemies = [blow for blow in blows if state[blow.target].side != preview.fighter.side]
        blow = next(
            (one for one in enemies if preview.cell or one.target == getattr(deed, "target", "")), None
        )
        harm, arc = None, None
        if blow:
            target = state[blow.target]
            harm = self._harm(state, blow) if preview.is_open(blow.target) else None
            arc = grid.arc(target.body, target.facing, state[self.id].body)
        elif preview.target and preview.is_open(preview.target.id) and not isinstance(deed, orders.Cast):
            amount = times * sum(effect.amount for effect in effects if isinstance(effect, Damage))
            harm = Harm(Fraction(1), amount, amount, Fraction(amount)) if amount else None
        return replace(
            choice,
            weapon=state[self.id].holding,
            harm=harm,
            strikes=strikes,
            arc=arc,
            maneuver=self._maneuver_chance(blow) if blow and blow.maneuver else None,
            effects=effects,
            healing=times * sum(effect.amount for effect in effects if isinstance(effect, Heal)),
        )

    def _as_spell(
        self, choice: Choice, cast: orders.Cast, state: RoundState, blows: tuple[Blow, ...]
    ) -> tuple[Choice, tuple[Blow, ...]]:
        """A spell of several turns gets the numbers that it would have if it went off now."""
        preview, spell = self.preview, self.rulebook.spells[cast.spell]
        casting = preview.fighter.casting
        turn = min(casting.paid + 1, spell.turns) if casting and preview.continues(cast) else 1
        if turn < spell.turns:
            later, foreseen = branch(state, self.id), list[Blow]()
            later.foresee = foreseen.append
            later.put(replace(later[self.id], casting=Casting(cast.spell, spell.turns - 1)))
            attempt(later, self.id, 0, cast)
            blows = tuple(foreseen)
        area = state.board.around(preview.aim, spell.radius).cells() if preview.aim and spell.radius else ()
        caught = tuple(blow.target for blow in blows)
        more = spell.targets - 1
        return replace(
            choice, turn=turn, turns=spell.turns, caught=caught, more_targets=more, area=tuple(area)
        ), blows

    def _effects(self, deed: Action) -> Effects:
        rulebook = self.rulebook
        match deed:
            case orders.Cast():
                return rulebook.spells[deed.spell].effects
            case orders.Improvise():
                return deed.effects
            case orders.Shoot() | orders.ThrowDust() if deed.dust:
                dust = rulebook.dusts[deed.dust]
                return dust.on_cell if deed.cell else dust.on_fighter
            case orders.Shoot() | orders.Drink() if deed.potion:
                return rulebook.potions[deed.potion].effects
            case orders.Shoot():
                return rulebook.arrows[deed.arrow].effects
        return ()

    def _maneuver_chance(self, blow: Blow) -> Fraction:
        return Fraction(self.rulebook.maneuvers[blow.maneuver].chance, MANEUVER_DIE)

    def _harm(self, state: RoundState, blow: Blow) -> Harm:
        contest = state, blow.target, blow.key if blow.kind == "spell" else ""
        if contest not in self._hits:
            self._hits[contest] = chance_to_hit(state, blow)
        works = self.rulebook.maneuvers[blow.maneuver].chance if self._changes_damage(blow.maneuver) else 0
        cases = [
            (percent, self._by_face(state, one))
            for percent, one in ((works, blow), (MANEUVER_DIE - works, replace(blow, maneuver="")))
            if percent
        ]
        amounts = [amount for _, by_face in cases for amount in by_face]
        total = sum(percent * sum(by_face) for percent, by_face in cases)
        mean = Fraction(total, MANEUVER_DIE * self.rulebook.die)
        return Harm(self._hits[contest], min(amounts), max(amounts), mean)

    def _changes_damage(self, maneuver: str) -> bool:
        row = self.rulebook.maneuvers.get(maneuver)
        return row is not None and (row.damage != 1 or any(isinstance(one, Damage) for one in row.effects))

    def _by_face(self, state: RoundState, blow: Blow) -> list[int]:
        if (state, blow) not in self._amounts:
            faces = range(1, self.rulebook.die + 1)
            self._amounts[state, blow] = damage_by_face(
                state, blow, faces, maneuver_works=bool(blow.maneuver)
            )
        return self._amounts[state, blow]
