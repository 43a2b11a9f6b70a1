"""How each trigger, proviso and effect reads to a GM. `{}` is its value. One with no row is told as written."""

TRIGGERS = {
    "always": "", "attacking": "when {} attacks", "targeted": "when {} is attacked", "saving": "when {} Saves",
    "forcing": "when {} forces a Save", "damaging": "when {} deals damage", "healing": "when {} heals",
    "fight-start": "as the fight starts", "turn-start": "as {} starts a Turn", "turn-end": "as {} ends a Turn",
    "moves": "when {} starts to move", "arrives": "after {} moves", "enters": "when {} enters",
    "attacks": "before {} attacks", "attacked": "before {} is attacked", "hit": "when {} hits",
    "aids": "when {} aids an Ally", "struck": "when {} is hit", "defended": "when {} passes a Save",
    "undefended": "when {} fails to Block or Dodge", "harm": "when {} would take damage", "hurt": "when {} is hurt",
    "at-zero": "when {} drops to 0 HP", "death": "when {} dies", "kill": "when {} kills",
    "morale": "when {} checks Morale", "breaks": "when {} fails Morale", "spends-luck": "when {} spends Luck for Favor",
}  # fmt: skip

BEINGS = {
    "self": "it", "other": "the other", "actor": "the attacker", "target": "the target", "ally": "an Ally",
    "friend": "it or an Ally", "enemy": "an enemy", "anyone": "anyone else",
}  # fmt: skip
CROWDS = {"ally": "each Ally", "friend": "itself and each Ally", "enemy": "each enemy", "anyone": "everyone else"}

FACTS = {
    "is": "is {}", "has": "has {}", "kind": "is {}", "same-kind": "is of the same kind", "is-self": "is itself",
    "enemy": "is an enemy", "hero": "is a Hero", "size-at-most": "is {} or smaller", "smaller": "is smaller",
    "larger": "is larger", "level-at-most": "is of Level or HD {} or less", "armor-at-most": "has Armor {} or less",
    "wounded": "is wounded", "bloodied": "is at half HP or less", "hp-at-most": "has {} HP or less",
    "fatigue": "has {} Fatigue", "luck": "has {} Luck", "mana": "has {} Mana", "studied": "has a Studied die",
    "marked": "is under {}", "marked-by-other": "is under its {}", "held-by-other": "is in its grip",
    "holding": "is holding someone", "holding-another": "is holding someone else", "can-escape": "is Restrained",
    "can-move": "is free to move", "moved": "has moved {} ft", "has-acted": "has had a Turn",
    "first-attack": "is making its first attack", "hits": "has hit {} times", "wields": "is holding weapon set {}",
    "within": "is within {} ft", "sees": "is able to see it", "leaving": "is leaving its reach",
    "ally-beside-other": "has an Ally Close to the target", "enemies-close": "has {} or more enemies Close",
    "in-sunlight": "is in sunlight", "in-darkness": "is in darkness", "in-water": "is in water", "flying": "is flying",
    "fleeing": "is fleeing", "weak-to-it": "is Weak to the damage", "in-reach": "is in {} reach",
    "bound-by-other": "is Hexed by it", "parts-lost": "has {} or more parts fewer than at first",
    "nearest": "is the nearest", "dual-wielding": "is Dual-Wielding", "hardier": "has more HP to spare",
    "can-pay": "has {} Mana", "immune-to": "is Immune to {}", "own-turn": "is taking its Turn",
    "near-target": "is within {} ft of the target", "needs-sound": "has need of sound",
}  # fmt: skip
"""Provisos about a Being. Each starts with "is" or "has", so that it can be denied."""

CIRCUMSTANCES = {
    "melee": "the attack is melee", "ranged": "the attack is ranged", "attack": "the Action is an attack",
    "cast": "the Action is a Cast", "action": "the Action is {}", "with": "the Action is tagged {}",
    "area": "the Action is an area", "healing": "the Action is healing", "type": "the damage is {}",
    "amount": "the damage is {} or more", "crit": "the roll is a Crit", "passed": "the roll is passed",
    "passed-by-8": "the roll is passed by 8", "passed-by-10": "the roll is passed by 10",
    "failed": "the roll is failed", "failed-by-5": "the roll is failed by 5",
    "failed-by-10": "the roll is failed by 10", "favored": "the attacker is Favored", "save": "the Save is {}",
    "block": "the Save is a Block", "dodge": "the Save is a Dodge", "defence": "the Save is a Block or Dodge",
    "against": "the Save is against being {}", "escaping": "the roll is for an escape", "landed": "that is a success",
    "round-at-most": "this is Round {} or earlier", "corpse-about": "a corpse is at hand",
}  # fmt: skip

EFFECTS = {
    "have": "is {}", "shrug": "cannot be {}", "knack": "has {}", "lack": "loses {}", "speed": "{} ft Speed",
    "speed-at-most": "Speed {} at most", "attacks": "{} attacks an Action", "favor": "the roll is in its Favor",
    "hinder": "the roll leans against it", "expose": "the other is Vulnerable", "exposed": "it is Vulnerable",
    "unflanked": "flanking does not count", "bar-favor": "no Favor", "bar-hinder": "no Hinder",
    "crit-sooner": "Crits {} sooner", "crit-floor": "Crits on {} at best", "best-of": "best of {}d20",
    "check-bonus": "{} to the roll", "check-die": "{} to the roll", "drops": "a pass ignores {} dice",
    "unavoidable": "no defence", "extra": "+{} damage", "extra-die": "{} more damage die", "bonus": "{} damage",
    "per-die": "{} damage a die", "die-step": "{} damage die size", "die-at-least": "at least a {}",
    "explode": "dice explode (on {})", "crit-dice": "{} more dice on a Crit", "crit-explode": "Crit dice explode",
    "pierce": "ignores {} Armor", "armor": "{} Armor", "halve": "half damage", "double": "double damage",
    "immune": "no damage", "ignore-immunity": "ignores Immune", "weak": "the target is Weak to it",
    "add-type": "counts as {}", "damage": "{} damage", "heal": "heals {}", "drain": "heals by the damage",
    "harvest": "heals by the victim's Level", "wither": "the damage comes off Max HP too", "reduce": "{} less damage",
    "halve-harm": "half damage", "mirror": "takes the same damage", "negate": "it is stopped", "die": "dies",
    "fatigue": "{} Fatigue", "luck": "{} Luck", "mana": "{} Mana", "studied": "{} Studied dice",
    "check": "a Check on {}+", "under-luck": "roll {} under Luck", "check-morale": "checks Morale", "prone": "Prone",
    "push": "pushed {} ft", "pull": "pulled Close", "drop": "falls {} ft", "lure": "moves toward the source",
    "attack": "a free {} attack", "turn-coat": "attacks an Ally", "extra-action": "one more Action",
    "lose-action": "loses its Action", "gain-speed": "{} ft Speed this Turn", "wield": "takes up weapon set {}",
    "escape": "tries to break free", "revive": "returns to life", "summon": "summons {}",
    "dismiss": "its summons vanish", "cure": "no longer {}", "end": "{} ends", "dispel": "enemy Spells on it end",
    "split": "splits into two of {}",
    "called-shot": "the attacker may aim at a part", "sever": "loses a part", "regrow": "{} parts grow from a stump",
    "spend": "spends {} Mana", "recall": "its earlier {} ends", "reflect": "the Cast is turned back",
}  # fmt: skip

NEGATIONS = {
    "at-zero": "it keeps 1 HP", "morale": "the check is passed", "harm": "no damage", "moves": "the move is stopped",
    "undefended": "the defence passes",
}  # fmt: skip
"""What `negate` means for a trigger."""

PROPER = frozenset(
    "is kind size-at-most marked marked-by-other action save against have shrug summon cure end recall".split()
)
"""Words whose value is a name or a term of the book, and so takes capitals."""
