"""From the stat blocks of enemies, Actions and traits to the engine's own."""

from functools import cache

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.board.places import CLOSE
from encounters.core.creature import ANY_RANGE, AT_ALLIES, AT_FOES, AT_SELF, SINGLE, SPHERE, ZONES, Action
from encounters.files.fields import normalize, parse_dice
from encounters.files.vagabond.describe import tell_lasting, tell_phrase, tell_requirement, tell_trait
from encounters.files.vagabond.keys import (
    AIMS,
    SHAPES,
    ActionBlock,
    FoeBlock,
    LastingBlock,
    SummonBlock,
    TableBlock,
    TraitBlock,
)
from encounters.files.vagabond.trait_words import is_about_the_user, read_effect, read_requirement
from encounters.vagabond import constants
from encounters.vagabond.constants import flags
from encounters.vagabond.stat_blocks import (
    BREAKS_FREE,
    COSTS,
    HALF_THE_MOVE,
    JUMPS,
    THE_ACTION,
    THE_MOVE,
    Act,
    Allowance,
    Sheet,
)
from encounters.vagabond.traits import trait as traits
from encounters.vagabond.traits.action_effects import Pull, Push
from encounters.vagabond.traits.lasting_effects import Afflict, Nested, Patch
from encounters.vagabond.traits.trait import Effect, Lasting, Requirement, Trait

# From the blocks of Actions and traits to the engine's own.

RECHARGE_PRICE = 0.3
MANA_DEARNESS = 0.35
_RENEWED = {"shift": traits.BY_SHIFT, "rest": traits.BY_REST, "day": traits.BY_REST}


class Builder:
    """Builds one creature. Limits of one name share a counter, and what follows a name in brackets does not count."""

    def __init__(self) -> None:
        self._slots: dict[object, int] = {}
        self._allowances: list[Allowance] = []
        self._is_magic = False
        self._is_boon = False
        self._focuses = False

    def sheet(self, name: str, hp: int, speed: int, actions: list[ActionBlock], own: list[TraitBlock]) -> Sheet:
        """Where two Actions have one name, the first stands."""
        blocks = list({normalize(block.name): block for block in reversed(actions)}.values())[::-1]
        built = {normalize(block.name): self.act(block) for block in blocks if not block.combo}
        for block in sorted((block for block in blocks if block.combo), key=lambda block: block.picks == "0"):
            built[normalize(block.name)] = self._combo(block, [built[normalize(part)] for part in block.combo])
        acts = [built[normalize(block.name)] for block in blocks]
        offered = [built[normalize(block.name)] for block in blocks if not block.hidden]
        sheet = Sheet(name, hp, speed, acts, offered, [self.trait(block) for block in own])
        sheet.counters, sheet.allowances = len(self._slots), self._allowances
        return sheet

    def trait(self, block: TraitBlock) -> Trait:
        when = flags(constants.TRIGGERS, block.when)
        requirements = [_requirement(text) for text in block.requirements]
        effects = [self._effect(one, when) for one in block.do]
        trait = Trait(block.name, when if block.of == "self" else when << constants.WATCHING, requirements, effects)
        trait.otherwise = vec[Effect]([self._effect(one, when) for one in block.otherwise])
        trait.of, trait.to = traits.PARTIES.index(block.of), traits.PARTIES.index(block.to)
        trait.range = ANY_RANGE if block.range is None else block.range
        trait.save, trait.save_bonus = flags(constants.SAVES, block.save), block.save_bonus
        trait.is_optional = block.optional
        trait.text = tell_trait(block, "when" in block.model_fields_set)
        if block.chance:
            trait.chance, trait.chance_die = map(int, block.chance.split(" in "))
        if block.limit:
            uses, per = block.limit.split("/")
            trait.limit = {"turn": traits.PER_TURN, "round": traits.PER_ROUND}.get(per, int(uses))
            trait.slot = self._slot(block.name, block.limit)
        return trait

    def act(self, block: ActionBlock) -> Act:
        kind = constants.ATTACK_KINDS.index(block.attack)
        act = Act(block.name, kind, block.range or (CLOSE if kind == constants.MELEE else ANY_RANGE))
        act.restores = block.heal != "0"
        act.count, act.sides, act.bonus, explodes = parse_dice(block.heal if act.restores else block.damage)
        act.explode = int(explodes)
        act.heals = mean_roll(act) if act.restores else 0.0
        act.types = _damage_types(block, kind)
        act.properties = flags(constants.PROPERTIES, block.properties)
        act.save, act.save_bonus, act.half_on_pass = flags(constants.SAVES, block.save), block.save_bonus, block.half
        act.difficulty, act.stat = block.difficulty, block.crit_bonus
        act.crit_on, act.crit_dice = block.crit_on, block.crit_dice
        _aim(act, block)
        self._is_magic, self._focuses = kind == constants.CAST, False
        self._is_boon = act.aimed_at != AT_FOES
        act.riders = vec[Trait]([self.trait(rider) for rider in block.riders])
        act.focuses, self._is_magic, self._is_boon = self._focuses, False, False
        for rider in act.riders:
            act.inflicts |= rider.inflicts()
            act.pushes = act.pushes or any(isinstance(effect, Push) for effect in rider.effects)
            act.condition_value += rider.condition_value() * (
                0.05 if any(one.text == "crit" for one in rider.requirements) else 1.0
            )
        self._conditions(act, block)
        return act

    def _combo(self, block: ActionBlock, parts: list[Act]) -> Act:
        """It reaches as far as all its parts do. One that pulls the target Close goes first, and lends its reach."""
        nearest = min(parts, key=lambda part: (part.aimed_at != AT_FOES, part.reach))
        act = Act(block.name, nearest.kind, nearest.reach)
        pulls = [(part, rider) for part in parts for rider in part.riders if _pulls(part, rider)]
        if pulls and block.picks == "0" and pulls[0][0].reach > nearest.reach:
            first, act.pull = pulls[0]
            act.reach = first.reach
            parts = sorted(parts, key=lambda part: part is not first)
        act.parts = vec[Act](parts)
        picks = parse_dice(block.picks)
        act.picks, act.picks_die = picks.count or picks.bonus, picks.sides
        act.aimed_at = nearest.aimed_at
        share = 1 / len(parts) if act.picks else 1.0
        for part in dict.fromkeys(parts):
            act.inflicts |= part.inflicts
            act.pushes = act.pushes or part.pushes
            act.condition_value += part.condition_value * share
            act.price += part.price * share
        self._conditions(act, block)
        return act

    def _conditions(self, act: Act, block: ActionBlock) -> None:
        """What an Action needs and costs."""
        needs = [_requirement(text) for text in block.needs]
        act.own_needs = vec[Requirement]([need for need in needs if is_about_the_user(need)])
        act.needs = vec[Requirement]([need for need in needs if not is_about_the_user(need)])
        act.cost, act.mana, act.is_delayed = COSTS.index(block.cost), block.mana, block.windup
        act.is_free, act.takes_move = act.cost != THE_ACTION, act.cost in (THE_MOVE, HALF_THE_MOVE)
        act.condition_value = act.condition_value if block.worth is None else block.worth
        if block.recharge:
            act.slot = self._slot(block.name, block.recharge, "item" in block.properties)
            if block.recharge.startswith("Cd"):
                act.recharge = int(block.recharge[2:])
            else:
                uses, act.period = block.recharge.split("/")
                act.uses = int(uses)
            act.price += RECHARGE_PRICE / max(int(act.uses), 1)

    def _slot(self, name: str, limit: str, is_item: bool = False) -> int:
        name, (uses, _, period) = name.partition(" (")[0], limit.partition("/")
        key = (normalize(name) if name else len(self._slots), limit)
        if key not in self._slots:
            self._slots[key] = len(self._slots)
            renewed = traits.NEVER if is_item and period == "Day" else _RENEWED.get(period.lower(), traits.BY_SCENE)
            self._allowances.append(Allowance(name or "A trait", int(uses) if period else 0, renewed))
        return self._slots[key]

    def _effect(self, block: str | TraitBlock | TableBlock | LastingBlock, when: int) -> Effect:
        if isinstance(block, str):
            effect = read_effect(block, when)
            effect.text = tell_phrase(block, constants.names_of(constants.TRIGGERS, when))
        elif isinstance(block, LastingBlock):
            effect = Afflict(self._lasting(block)) if block.patch is None else Patch(self._lasting(block))
            effect.value, effect.text = block.patch or 0, tell_lasting(block)
        else:
            rows = block.one_of if isinstance(block, TableBlock) else [block]
            effect = Nested([self.trait(row) for row in rows])
            told = "; ".join(tell_trait(row) for row in rows)
            effect.text = f"(one at random: {told})" if isinstance(block, TableBlock) else f"({told})"
        return effect

    def _lasting(self, block: LastingBlock) -> Lasting:
        clocks = {
            "this turn": (traits.THROUGH_TURN, 0), "next turn": (traits.THROUGH_TURN, 1), "focus": (traits.FOCUS, 1),
            "held": (traits.HELD, 1), "fight": (traits.WHOLE_FIGHT, 1), "shift": (traits.WHOLE_FIGHT, 1),
            "rest": (traits.WHOLE_FIGHT, 1),
        }  # fmt: skip
        time = block.duration
        if time.startswith("Cd"):
            clock, length = traits.COUNTDOWN, int(time[2:])
        else:
            clock, length = clocks.get(time) or (traits.UNTIL_TURN, int(time.split()[0]))
        name = (block.name or " and ".join(block.status)).lower()
        lasting = Lasting(
            name, flags(constants.STATUSES, block.status), clock, length, list(map(self.trait, block.traits))
        )
        for trait in lasting.traits:
            trait.cause = trait.name or block.name or name.title()
        lasting.ended_by = _RENEWED.get(time, traits.BY_SCENE)
        lasting.first_status = flags(constants.STATUSES, block.status[:1])
        lasting.endings, lasting.save = flags(traits.ENDINGS, block.ends), flags(constants.SAVES, block.save_ends)
        lasting.bites, lasting.types = block.bites, flags(constants.DAMAGE_TYPES, block.type)
        lasting.is_magic, lasting.is_boon = self._is_magic, self._is_boon
        self._focuses = self._focuses or clock == traits.FOCUS
        return lasting


def _pulls(act: Act, rider: Trait) -> bool:
    return act.shape == SINGLE and any(isinstance(effect, Pull) for effect in rider.effects)


def _requirement(text: str) -> Requirement:
    requirement = read_requirement(text)
    requirement.words = tell_requirement(text)
    return requirement


def mean_roll(act: Act) -> float:
    return float(act.count * (act.sides + 1)) / 2 + float(act.bonus)


def _damage_types(block: ActionBlock, kind: int) -> int:
    """An attack that names no element is physical, and may be struck in any way unless it names one."""
    types = flags(constants.DAMAGE_TYPES, block.type)
    if kind == constants.CAST:
        return types | constants.MAGIC
    if kind == constants.OTHER or types & constants.ELEMENTS:
        return types
    return types | constants.PHYSICAL | (0 if types & constants.ANY_BLOW else constants.ANY_BLOW)


def _aim(act: Act, block: ActionBlock) -> None:
    usual = AT_SELF if block.teleport else AT_ALLIES if act.restores or block.raises else AT_FOES
    act.aimed_at = usual if block.at is None else AIMS.index(block.at)
    act.shape, act.breadth, act.targets = SHAPES.index(block.area), block.breadth, block.targets
    act.spares_allies, act.raises = block.spares_allies, block.raises
    act.onward, act.carries = block.teleport, block.teleport > 0
    if act.shape != SINGLE:
        act.extent = ANY_RANGE if block.extent is None else block.extent
        act.reach = act.reach if act.shape == SPHERE else act.extent
        act.is_melee = act.is_melee and act.reach <= 2 * CLOSE


def finish(sheet: Sheet) -> Sheet:
    """The last step for any sheet: what follows from its knacks, and the Actions that the rules give everyone."""
    if sheet.knacks & constants.SLIPPERY:
        sheet.slips_past = len(constants.SIZES)
    for act in sheet.acts:
        if act.mana:
            act.price += int(act.mana) / max(int(sheet.mana), 1)
            act.dearness = MANA_DEARNESS
    reach = max((int(act.reach) for act in sheet.acts if act.kind == constants.MELEE and act.harms()), default=0)
    own = {normalize(action.name) for action in sheet.actions}
    common = [action for action in _common_actions(reach) if normalize(action.name) not in own]
    sheet.options = vec[Action]([*sheet.actions, *common])
    return sheet


@cache
def _common_actions(reach: int) -> list[Act]:
    def act(name: str, *do: object, **keys: object) -> Act:
        riders = [{"do": list(do)}] if do else []
        block = {"name": name, "attack": "other", "at": "self", "riders": riders, **keys}
        return Builder().act(ActionBlock.model_validate(block))

    escape, douse, jump = act("Escape", "escape", needs="can-escape"), act("Douse", "cure burning"), act("Jump")
    escape.only_while, escape.onward = constants.RESTRAINED, BREAKS_FREE
    douse.only_while = constants.BURNING
    jump.onward, jump.carries, jump.is_fallback = JUMPS, True, True
    if not reach:
        return [escape, douse, jump]
    blow = {"name": "Held Action", "when": "arrives", "of": "enemy", "if": f"within {reach}", "do": "attack"}
    hold = act("Hold", {"name": "Hold", "ends": "used", "traits": [blow]})
    hold.is_fallback = True
    hold.purpose = "It strikes first if they come to it."
    hold.riders[0].effects[0].text = "attacks the first enemy to come into reach before its next Turn"
    return [escape, douse, jump, hold]


# An enemy's sheet.


def build_foe(name: str, block: FoeBlock) -> Sheet:
    sheet = Builder().sheet(name, block.hp, block.speed, block.actions, block.traits)
    sheet.set_size(constants.SIZES.index(block.size))
    sheet.heft = constants.SIZES.index(block.heft or block.size)
    sheet.armor, sheet.fly, sheet.swim, sheet.climb = block.armor, block.fly, block.swim, block.climb
    sheet.zone = ZONES.index(block.zone)
    sheet.morale = block.morale or 0
    sheet.level = block.hd or max(round(block.hp / 4.5), 1)
    sheet.kinds = flags(constants.KINDS, block.kind)
    sheet.knacks = flags(constants.KNACKS, [*block.knacks, *block.senses])
    if any(block.senses.values()):
        sheet.sense_ranges = vec[i64]([block.senses.get(sense) or ANY_RANGE for sense in constants.SENSES])
    sheet.immune = flags(constants.DAMAGE_TYPES, block.immune)
    sheet.weak = flags(constants.DAMAGE_TYPES, block.weak)
    sheet.status_immune = flags(constants.STATUSES, block.status_immune)
    sheet.ward = block.ward
    sheet.is_extra = block.hireling or isinstance(block, SummonBlock)
    sheet.summons = build_summons(block.summons)
    sheet.threat_level = threat_level(sheet) if block.threat_level is None else block.threat_level
    sheet.unmodelled = list(block.unmodelled)
    return finish(sheet)


def build_summons(blocks: list[SummonBlock]) -> list[Sheet]:
    return [sheet for block in blocks for sheet in [build_foe(block.name, block)] * block.count]


def threat_level(sheet: Sheet) -> float:
    """From Armor, HP, and the mean damage of the best Action or Combo."""
    best = max(map(_mean_damage, sheet.acts), default=0.0)
    return round((2 * int(sheet.armor) + int(sheet.hp) / 10) / 4 + best / 6, 1)


def _mean_damage(act: Act) -> float:
    if not len(act.parts):
        return mean_roll(act) if act.harms() else 0.0
    whole = sum(map(_mean_damage, act.parts))
    picks = int(act.picks) * ((int(act.picks_die) + 1) / 2 if act.picks_die else 1)
    return whole * picks / float(len(act.parts)) if act.picks else whole
