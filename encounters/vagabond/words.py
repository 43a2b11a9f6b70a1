"""What to tell the table about an attack."""

from encounters.core.briefing import Briefing
from encounters.vagabond.checks import FAVORED, HINDERED
from encounters.vagabond.clash import ALWAYS_CRITS, ATTACKER_CHECKS, LANDS, SAVE_HALVES, TARGET_DEFENDS, Clash
from encounters.vagabond.defence import weigh_plain_save
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.sheets import Act
from encounters.vagabond.terms import CAST, ENDURE, HIT, SAVES, titled
from encounters.vagabond.traits import TO_SELF, Trait


def roll_name(clash: Clash) -> str:
    if clash.mode == TARGET_DEFENDS:
        return "Block" if clash.attempt.save == ENDURE else "Dodge"
    if clash.mode > TARGET_DEFENDS:
        return titled(SAVES, clash.attempt.save)
    act = clash.occasion.act
    return "Cast" if act is not None and act.kind == CAST else "Attack"


def dice_words(dice: list[tuple[int, int]], explode: int, bonus: int) -> str:
    text = "+".join(f"{count if count > 1 else ''}d{sides}{'!' if explode else ''}" for count, sides in dice)
    return f"{text}{bonus:+}" if text and bonus else text or (str(bonus) if bonus > 0 else "")


def target_number(clash: Clash) -> str:
    """Such as "9+, Hindered"."""
    attempt = clash.attempt
    edge = ", Favored" if attempt.edge() == FAVORED else ", Hindered" if attempt.edge() == HINDERED else ""
    die = f", {'+' if attempt.die > 0 else '-'}d{abs(attempt.die)}" if attempt.die else ""
    best = f", best of {attempt.best_of}d20" if attempt.best_of > 1 else ""
    return f"{attempt.difficulty}+{edge}{die}{best}"


def brief(fight: Fight, clash: Clash, act: Act) -> Briefing:
    """For a Clash that was weighed with `notes` set."""
    attacker, target = clash.occasion.actor, clash.occasion.target
    name = fight.scenario.members[target.index].name
    modifiers = list(clash.notes or [])
    causes = [note.rpartition(": ")[0] for note in modifiers if note.endswith((": Favor", ": Hinder"))]
    because = f" ({'; '.join(causes)})" if causes else ""
    dice = dice_words(clash.dice_by_size(clash.count), clash.explode, clash.bonus)
    if clash.mode == TARGET_DEFENDS:
        reply = [f"{name} {roll_name(clash)}s on {target_number(clash)}{because}."]
    elif clash.mode > TARGET_DEFENDS:
        half = ", for half" if clash.mode == SAVE_HALVES else ""
        reply = [f"{name} saves with {roll_name(clash)} on {target_number(clash)}{because}{half}."]
    elif clash.mode == ATTACKER_CHECKS:
        reply = [f"Hits on {target_number(clash)}{because}."]
    elif clash.mode == ALWAYS_CRITS:
        reply = ["Always a Crit."]
    else:
        reply = [f"{name} gets no roll."] if target.sheet.rolls_dice and target.side != attacker.side else []
    if dice and clash.is_immune:
        modifiers.append("Immune: no damage")
        reply.append(f"{name} is Immune to the damage.")
    elif dice and clash.armor:
        modifiers.append(f"Armor: -{clash.armor} damage")
    riders = [*act.riders, *(trait for trait in attacker.sheet.traits if trait.when & HIT)]
    due = [rider for rider in riders if rider.applies(fight, attacker, target, clash.occasion)]
    reply += [_rider_words(fight, rider, attacker, target, clash.mode == LANDS) for rider in due]
    return Briefing(dice, " ".join(reply), modifiers)


def _rider_words(fight: Fight, rider: Trait, attacker: Being, target: Being, is_certain: bool) -> str:
    what = " and ".join(effect.words() for effect in rider.effects)
    if rider.to == TO_SELF:
        what = f"itself: {what}"
    if rider.save and target.sheet.rolls_dice:
        save = Clash(target)
        weigh_plain_save(fight, save, attacker, target, rider.save, rider.save_bonus)
        if save.mode != LANDS:
            what = f"{roll_name(save)} {target_number(save)} or {what}"
    return f"{'Effect' if is_certain else 'If it lands'}: {what}{f' ({rider.name})' if rider.name else ''}."
