"""What the GM is told about an order, and about scenery that Vagabond has no rule for."""

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.board.places import NOWHERE
from encounters.core.creature import AT_FOES, Action, Unit
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import HEROES
from encounters.core.state import State
from encounters.core.text import ActionText, Blow, FocusedSpell, MoveText, Text
from encounters.vagabond.constants import (
    ALERT,
    BURNING,
    CHARMED,
    DAZED,
    FIGHT_START,
    HIT,
    PHYSICAL,
    PRONE,
    TURN_START,
    WATCHFUL,
    WATCHING,
)
from encounters.vagabond.rules.actions import best_aim, blows
from encounters.vagabond.rules.attack_roll import (
    ALWAYS_CRITS,
    ATTACKER_CHECKS,
    LANDS,
    SAVE_HALVES,
    TARGET_DEFENDS,
    AttackRoll,
    roll_name,
    set_plain_save,
)
from encounters.vagabond.rules.attacks import set_terms
from encounters.vagabond.rules.checks import EVEN, FAVORED, HINDERED
from encounters.vagabond.rules.morale import leader_of
from encounters.vagabond.rules.movement import (
    STANDING_FEET,
    will_stand,
)
from encounters.vagabond.rules.spells import focuses_of
from encounters.vagabond.stat_blocks import THE_MOVE, VagabondAction
from encounters.vagabond.state import Being, VagabondState
from encounters.vagabond.traits.requirements import AmountAtLeast, Crit, FailedBy, Favored, Hits, PassedBy
from encounters.vagabond.traits.situation import all_hold
from encounters.vagabond.traits.trait import ALLY, SELF, Requirement, Trait

# What to tell the table about an attack.

_ROLLED: Final = (AmountAtLeast, Crit, FailedBy, Favored, Hits, PassedBy)


def dice_words(dice: list[tuple[int, int]], explode: int, bonus: int) -> str:
    text = "+".join(f"{count if count > 1 else ''}d{sides}{'!' if explode else ''}" for count, sides in dice)
    return f"{text}{bonus:+}" if text and bonus else text or (str(bonus) if bonus > 0 else "")


def target_number(attack: AttackRoll) -> str:
    """Such as "9+, Hindered"."""
    terms = attack.terms
    edge = ", Favored" if terms.edge() == FAVORED else ", Hindered" if terms.edge() == HINDERED else ""
    die = f", {'+' if terms.die > 0 else '-'}d{abs(terms.die)}" if terms.die else ""
    best = f", best of {terms.best_of}d20" if terms.best_of > 1 else ""
    return f"{terms.difficulty}+{edge}{die}{best}"


def brief(fight: VagabondState, attack: AttackRoll, action: VagabondAction) -> ActionText:
    """For an AttackRoll whose terms were set with `notes` on."""
    attacker, target = attack.situation.actor, attack.situation.target
    name = fight.scenario.members[target.index].name
    modifiers = list(attack.notes or [])
    causes = [note.rpartition(": ")[0] for note in modifiers if note.endswith((": Favor", ": Hinder"))]
    because = f" ({'; '.join(causes)}{': they cancel' if _cancel(attack) else ''})" if causes else ""
    dice = dice_words(attack.dice_by_size(attack.count), attack.explode, attack.bonus)
    if attack.mode == TARGET_DEFENDS:
        reply = [f"{name} {roll_name(attack)}s on {target_number(attack)}{because}."]
    elif attack.mode > TARGET_DEFENDS:
        half = ", for half" if attack.mode == SAVE_HALVES else ""
        reply = [f"{name} saves with {roll_name(attack)} on {target_number(attack)}{because}{half}."]
    elif attack.mode == ATTACKER_CHECKS:
        reply = [f"Hits on {target_number(attack)}{because}."]
    elif attack.mode == ALWAYS_CRITS:
        reply = ["Always a Crit."]
    else:
        reply = [f"{name} gets no roll."] if target.sheet.rolls_dice and target.side != attacker.side else []
    if dice and attack.is_immune:
        modifiers.append("Immune: no damage")
        reply.append(f"{name} is Immune to the damage.")
    elif dice and attack.armor:
        modifiers.append(f"Armor: -{attack.armor} damage")
    if action.restores and dice:
        dice = f"heals {dice}"
    riders = [
        *action.riders,
        *(trait for trait in attacker.sheet.traits if trait.when & HIT and action.aimed_at == AT_FOES),
    ]
    due = [rider for rider in riders if _could_apply(fight, rider, attack)]
    reply += [_rider_words(fight, rider, attacker, target, attack.mode == LANDS) for rider in due]
    return ActionText(dice, " ".join(reply), modifiers)


def _cancel(attack: AttackRoll) -> bool:
    return attack.terms.favors == attack.terms.hinders and attack.terms.edge() == EVEN


def _could_apply(fight: VagabondState, rider: Trait, attack: AttackRoll) -> bool:
    """Requirements that wait on the roll are left for the table."""
    known = vec[Requirement](
        [requirement for requirement in rider.requirements if not isinstance(requirement, _ROLLED)]
    )
    return all_hold(known, fight, attack.situation.actor, attack.situation.target, attack.situation)


def _rider_words(fight: VagabondState, rider: Trait, attacker: Being, target: Being, is_certain: bool) -> str:
    what = " and ".join(effect.words() for effect in rider.effects)
    if rider.to == SELF:
        what = f"{fight.scenario.members[attacker.index].name}: {what}"
    elif rider.to >= ALLY:
        return f"{'Effect' if is_certain else 'If it lands'}: {rider.text}."
    if rider.save and target.sheet.rolls_dice:
        save = AttackRoll(target)
        save.situation.against = rider.inflicts()
        set_plain_save(fight, save, attacker, target, rider.save, rider.save_bonus)
        if save.mode != LANDS:
            what = f"{roll_name(save)} {target_number(save)} or {what}"
    if rider.chance_die:
        what = f"{rider.chance} in {rider.chance_die} for {what}"
    waits = [one.words for one in rider.requirements if isinstance(one, _ROLLED)]
    when = " and ".join(waits if is_certain else ["it lands", *waits])
    return f"{f'If {when}' if when else 'Effect'}: {what}{f' ({rider.name})' if rider.name else ''}."


def _counted(count: int, what: str) -> str:
    return (f"{count} x {what}" if count > 1 else what).strip()


def _replies(briefings: dict[VagabondAction, ActionText]) -> list[str]:
    """A roll that is the same against every attack of a Combo is said once."""
    replies = [one.reply for one in briefings.values()]
    if len(set(replies)) == 1:
        return [f"Each attack: {replies[0]}"] if replies[0] else []
    rolls = {reply.partition(". ")[0].removesuffix(".") for reply in replies}
    shared = rolls.pop() if len(rolls) == 1 else ""
    rests = {part: one.reply[len(shared) + 2 :] if shared else one.reply for part, one in briefings.items()}
    own = [f"{part.name}: {rest}".replace(": If ", ", if ", 1) for part, rest in rests.items() if rest]
    return [f"Each attack: {shared}.", *own] if shared else own


def brief_whole(
    fight: VagabondState, being: Being, action: VagabondAction, place: i64, feet: i64, target: Being
) -> ActionText:
    """For any Action, a Combo included."""
    parts = list(action.parts) or [action]
    briefings: dict[VagabondAction, ActionText] = {}
    for part in parts:
        if len(part.parts):
            briefings[part] = brief_whole(fight, being, part, place, feet, target)
            continue
        attack = AttackRoll(being)
        attack.notes = []
        set_terms(fight, attack, being, part, place, feet, target)
        briefings[part] = brief(fight, attack, part)
    if not len(action.parts):
        return briefings[action]
    replies = _replies(briefings)
    if action.pull is not None:
        distance = fight.board.distance(place, being.width, target.at, target.width)
        later = [part.name for part in briefings if part.reach < distance]
        if later:
            replies.append(f"{' and '.join(later)} only if {parts[0].name} pulls it Close.")
    if action.picks:
        rows = ", ".join([f"{row + 1} {part.name} {briefings[part].dice}".strip() for row, part in enumerate(parts)])
        times = f"{action.picks}d{action.picks_die}" if action.picks_die else str(action.picks)
        rolls = f"roll d{len(parts)}{'' if times == '1' else f' {times} times'}"
        dice = f"{rolls}: {rows}" if len(parts) > 1 else f"{times} x {rows[2:]}"
    else:
        dice = ", ".join([_counted(parts.count(part), f"{part.name} {one.dice}") for part, one in briefings.items()])
    modifiers = list(dict.fromkeys([note for one in briefings.values() for note in one.modifiers]))
    return ActionText(dice, " ".join(replies), modifiers)


@final
class VagabondText(Text):
    def __init__(self, rules: Ruleset) -> None:
        super().__init__(rules.scenario)
        self._rules: Final = rules

    def brief(self, state: State, order: Order, target: Unit) -> ActionText:
        fight = cast(VagabondState, state)
        being = fight.beings[order.unit]
        feet = being.moved + self._rules.routes(state, being, False).cost(order.to)
        return brief_whole(fight, being, cast(VagabondAction, order.action), order.to, feet, cast(Being, target))

    def blows(self, state: State, order: Order) -> list[Blow]:
        if order.action is None:
            return []
        fight, action = cast(VagabondState, state), cast(VagabondAction, order.action)
        return blows(fight, fight.beings[order.unit], action, order.to, fight.beings[order.target], order.aim)

    def describe_move(self, state: State, order: Order) -> MoveText:
        fight, action = cast(VagabondState, state), cast("VagabondAction | None", order.action)
        being = fight.beings[order.unit]
        manner: list[str] = []
        struck: list[Unit] = []
        if being.has(PRONE) and will_stand(being):
            manner.append(f"Stands up ({STANDING_FEET} ft).")
        if order.dash:
            manner.append("Dazed: its Action buys the Move." if being.has(DAZED) else "Rush.")
        if being.winding:
            begun = being.sheet.all_actions[being.winding - 1]
            target = best_aim(fight, being, begun, order.to)
            found = [] if target is None else blows(fight, being, begun, order.to, target, NOWHERE)
            struck = list(dict.fromkeys([one for blow in found for one in blow.targets]))
            at = "nobody" if target is None else fight.scenario.members[target.index].name
            words = f"{begun.name} goes off first, at {at}{self._blast(fight, begun, order, struck)}"
            manner.append(" ".join([words, *(blow.note for blow in found if blow.note)]))
        if action is not None:
            if not action.grips & being.grip:
                manner.append("Swaps weapons (its Move).")
            if action.cost == THE_MOVE:
                manner.append("Skips its Move.")
            if action.is_delayed:
                manner.append("Winds up: roll nothing until it goes off next Turn.")
        harm = self._rules.estimates.peril(state, being, order)
        return MoveText(
            manner, [f"Off-Turn attacks or harmful ground: about {harm:.1f} damage"] if harm else [], struck
        )

    def _blast(self, fight: VagabondState, action: VagabondAction, order: Order, inside: list[Unit]) -> str:
        """The rest of the sentence on a wind-up that goes off: its dice, and what each one caught by it rolls."""
        being = fight.beings[order.unit]
        briefings = [brief_whole(fight, being, action, order.to, 0, fight.beings[one.index]) for one in inside]
        dice = f" ({briefings[0].dice})" if briefings and briefings[0].dice else ""
        names = " and ".join([fight.scenario.members[one.index].name for one in inside])
        catching = f", catching {names}" if len(inside) > 1 else ""
        return " ".join([f"{dice}{catching}.", *(one.reply for one in briefings if one.reply)])

    def reminders(self, state: State, unit: Unit) -> list[str]:
        """A plan starts after the Turn's upkeep, which is the GM's to roll."""
        being = cast(Being, unit)
        due = [trait for trait in being.sheet.traits if trait.when & (TURN_START | TURN_START << WATCHING)]
        notes = [f"{trait.cause}: {trait.text}" for trait in due]
        if being.plain_statuses & (BURNING | CHARMED):
            unknown = [("Burning: roll its die as its Turn starts", BURNING), ("Charmed: spare the charmer", CHARMED)]
            notes += [note for note, status in unknown if being.plain_statuses & status]
        if being.sheet.immune & PHYSICAL:
            notes.append(
                "Immune to Physical: by our ruling, weapons do nothing unless they are Relics or it is Weak to them"
            )
        return super().reminders(state, unit) + notes

    def stores(self, unit: Unit) -> dict[str, int]:
        being = cast(Being, unit)
        stores: dict[str, int] = {}
        if being.sheet.mana:
            stores["Mana"] = being.mana
        if being.sheet.luck:
            stores["Luck"] = being.luck
        if being.studied:
            stores["Studied"] = being.studied
        if being.fatigue:
            stores["Fatigue"] = being.fatigue
        return stores

    def action_notes(self, state: State, order: Order) -> list[str]:
        being = cast(Being, state.units[order.unit])
        held = [one.name for one in self.focuses(state, being)]
        if not cast(VagabondAction, order.action).focuses or not 0 < being.sheet.focuses <= len(held):
            return []
        names = " and ".join([", ".join(held[:-1]), held[-1]]) if len(held) > 1 else held[0]
        return [f"Its Focus is full: next Turn, choose between this and {names}."]

    def upkeep(self, unit: Unit) -> list[str]:
        return [f"{trait.cause}: {trait.text}" for trait in cast(Being, unit).sheet.traits]

    def owed_at_opening(self, state: State) -> list[str]:
        """Heroes who act later are asked for Detect as the turn passes."""
        fight = cast(VagabondState, state)
        whose: dict[str, list[str]] = {}
        unready: list[str] = []
        for being in fight.beings:
            if being.out:
                continue
            name, sheet = fight.scenario.members[being.index].name, being.sheet
            for trait in sheet.traits:
                if trait.when & (FIGHT_START | FIGHT_START << WATCHING):
                    whose.setdefault(f"{trait.cause}: {trait.text}", []).append(name)
            is_up = being.side == HEROES and being.group == self._rules.acting_group(state)
            if fight.settings.surprised and is_up and sheet.rolls_dice and not being.knacks & ALERT:
                unready.append(f"{name} {sheet.detect}+{' (Favored)' if being.knacks & WATCHFUL else ''}")
        surprise = [f"Surprise: a Hero who fails Detect loses this Turn. {', '.join(unready)}."] if unready else []
        return surprise + [f"Yours to apply now. {', '.join(names)}: {rule}" for rule, names in whose.items()]

    def recharging(self, unit: Unit) -> list[Action]:
        return [act for act in cast(Being, unit).sheet.recharging if unit.counters[act.slot]]

    def focuses(self, state: State, unit: Unit) -> list[FocusedSpell]:
        held = focuses_of(cast(VagabondState, state), cast(Being, unit))
        return [FocusedSpell(one.name(), list(one.bearers), one.first.place) for one in held]

    def morale_rule(self, state: State, group: int) -> str:
        leader = leader_of(cast(VagabondState, state), group)
        if leader is None or not leader.creature.morale:
            return ""
        return (
            f"break on 2d6 over {leader.creature.morale}, rolled at the first death, at half down, "
            f"and with {state.scenario.members[leader.index].name} at half HP"
        )
