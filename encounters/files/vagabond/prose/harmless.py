"""The kinds of text that cannot bear on a fight. docs/bestiary.md lists them."""

import re

from encounters.files.vagabond.prose.parser import Phrase
from encounters.vagabond.terms import STATUSES

_DEEDS = (
    "kill(?!ed)",
    "stun",
    "drain",
    "summon",
    "control",
    "command",
    "obey",
    "teleport",
    "explode",
    "spell",
    "swallow",
    "petrif",
)
_BEARS = "|".join(
    (*STATUSES, "damage", "attack", "save", "favor", "hinder", "armor", "speed", "pass ", "regain", *_DEEDS)
)

KINDS = {
    "breathing": (
        "(can )?(only )?breathe (only |both |in )?(air|water|underwater)( (and|or) (air|water))?",
        "(can )?hold it breath( for)?( up to)?( [0-9a-z]+)?( hour| minute)?",
        "not (need to breathe|breathe|need to eat|eat|sleep|require air)( (or |and )?(eat|drink|sleep|breathe|food))*",
    ),
    "looks and speech": (
        "(polymorph|transform|shapeshift|change) into [a-z ]{1,60} <it> use it own statblock",
        "polymorph into( [a-z]+( or smaller)?)? (being|humanlike|beast)",
        "use it own (statblock|stat block)",
        "(appear to|appear as|take( on)? (appearance|guise) of|look like|disguise it as) [a-z ]{1,80}",
        "enemy ability treat self as ally while they convinced [a-z ]{1,20}",
        "this form that [a-z ]{1,80}",
        "(they|it) revert( automatically)?( to [a-z ]{1,30})? (if|when) (they|it) (die|killed)",
        "(can )?((speak|communicate|talk) (with|to)|understand) [a-z]+",
        "(cause|create|conjure) (dancing light|harmless|minor illusion)[a-z ]{0,70}",
        "(can )?(change|alter|shift) (it )?(color|appearance|voice)[a-z ]{0,50}",
        "can use it action to (change|transform|polymorph) into [a-z ]{1,60} use it own statblock",
        "gain approximate answer to [a-z ]{1,40}",
        "(can )?(sense|smell|detect) (alcohol|gold|metal|treasure|gem|precious)[a-z0-9 ]{0,60}",
    ),
    "before the fight": (
        "(have |gain )?favor on( detect| sneak| survival)?( check)? (that rely on|relying on|using|to) "
        "(smell|hearing|sight|scent|track|hide|sneak|detect)[a-z ]{0,40}",
        "(hinder check to (detect|notice|spot|track) <it>|check to (detect|notice|spot|track) <it>( [a-z ]{1,40})?"
        " hindered)"
        "( [a-z ]{1,50})?",
        "((while|if|when) [a-z ]{1,24} )?(it )?indistinguishable from [a-z ]{1,70}",
        "(can )?(know|sense|read) (alignment|emotion|surface thought|lie)[a-z ]{0,50}",
    ),
    "after the fight": (
        "(if|when) <it> (killed|die) it reborn [a-z ]{0,30}(after|in) [0-9d]+ (day|hour|shift)",
        "it body (turn|crumble|melt|dissolve|shatter) (to|into) [a-z]+",
        "((cursed|infected|afflicted) with|contract) [a-z ]{0,30}(lycanthropy|vampirism)",
        "(die|turn to stone) (in|after) (c?d?[0-9]+|[0-9]+d[0-9]+) (hour|day|shift|week)( unless cured| if not cured)?",
        r"[a-z]+ curse \( continual( until removed)? \)",
        r"(lose|take|gain) (<dice> (hp|damage|fatigue)|<signed> fatigue) (each|per) (hour|day|shift|week)",
        "(curse )?each (hour|day|shift|week) (while|that|after|until) .*",
        "aged <dice> year",
        r"\+?[0-9]+ fatigue (each|per) (hour|shift|day|week)",
        "(if|when) <they> die( this way)? (it|they) (rise|return) as [a-z ]{1,40} (in|after) [0-9d]+ (day|hour|shift)",
        "(die if it out of water for|can( only)? survive( out of water| on land)?( for)?( up to)?)"
        " [0-9]+ (hour|day|shift)"
        "( out of water| on land)?",
        "(create|conjure)[a-z ]{0,10} (food|water|wine)[a-z0-9 ]{0,40}",
        "if (it|they) die (to|from|due to) [a-z ]{1,24} (it|they) [a-z]+ (extracted|eaten|consumed|devoured)",
        "disintegrated if killed( this way| by this)?",
        "(if|when) [a-z ]{1,16} die( (in|within) sunlight)? it (shatter|crumble|turn|turned|dissolve) (to|into) [a-z]+",
        "(if|when) <it> (killed|die|drop to 0 hp) [a-z0-9 ]{0,90}(reform|reapparate|reappear|return|revive) [a-z"
        " ]{0,40}"
        "(after [0-9d]+ (day|hour|shift)|next (scene|day|night))[a-z0-9 ;]{0,200}",
        "(being|target|humanlike) (that )?(killed|slain|die)( by (this|it|self)| this way)? [a-z ]{0,20}"
        "(rise|raised|return|reanimate|zombie|undead)( [a-z ]{1,40})? ((after|in) [0-9d]+"
        " (day|hour|shift)|next (day|night))",
    ),
    "things that no encounter holds": (
        "cannot (move|target|cross)( or (move|target))? (over )?line of salt( or in area illuminated by sunlight)?",
        "can sense any being on same web( as it)?( as if by blindsight)?",
        "not impeded by web( as difficult terrain)?|ignore difficult terrain (of|from|caused by) web",
        "can (move|walk) (across|along|on|through|over) web( freely| without( being)? (restrained|impeded|penalty))?",
        "can (carry|bear) (rider|passenger)|can (ridden|mounted|used)( as mount)?",
        "(it )?move not impeded by web|cannot restrained by web",
        "((it )?attack )?deal (double|triple|extra) damage (to|against) (vehicle|structure|object|ship|building|boat)"
        "(( and| or)? (vehicle|structure|object|ship|building|boat))*",
        "(ally|being|rider|those) (mounted on|riding|mounting) <it> [a-z ]{1,50}",
        r"frightened( \( cd[0-9]+ \))? (after|when|upon|by|of)( seeing)? (lemon|mirror|holy symbol|garlic|mouse"
        r"|rooster)",
        "can (carry|lift|pull|haul) [a-z0-9 ]{1,40} (slot|pound|lb|rider)",
        "can (carry|lift) (twice|double)[a-z ]{0,30}",
        "(ignore|not impeded by) difficult terrain( made)? (of|from|caused by) (ice|snow)(( and| or)? (ice|snow))*",
        "immune to (spell|effect) that( would)? transform it",
        "die if it (original corpse|(bound |home )?tree) (destroyed|cut down|felled|die)",
        "not flee if it sensing alcohol( except by [a-z ]{1,30})?",
        "cannot (transformed|polymorphed)( against it will)?",
    ),
    "already in its numbers": (
        r"or \( by weapon \)|(or )?by weapon",
        r"[a-z0-9+ ]{1,80} \( (already )?(factored|included)( in| above)? \)",
        "or half( damage)? to 2( close)? target",
        "(regain )?hp( regained)?|healed|heal target",
    ),
}


def _guarded(pattern: str) -> str:
    """Where a pattern takes any words, it takes none that speak of fighting."""
    return re.sub(r"\[a-z(0-9)? \](?=\{)", rf"((?!{_BEARS})\g<0>)", pattern)


HARMLESS = tuple(Phrase("EFFECT", _guarded(one), harmless=True) for patterns in KINDS.values() for one in patterns)
