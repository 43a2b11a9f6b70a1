"""The kinds of text that cannot bear on a fight. docs/bestiary.md lists them."""

from encounters.files.vagabond.prose.parser import Phrase

KINDS = {
    "breathing": (
        "(can )?(only )?breathe (only |both |in )?(air|water|underwater)( (and|or) (air|water))?",
        "(can )?hold it breath( for)?( up to)?( [0-9a-z]+)?( hour| minute)?",
        "not (need to breathe|breathe|need to eat|eat|sleep|require air)( (or |and )?(eat|drink|sleep|breathe|food))*",
    ),
    "looks and speech": (
        "(polymorph|transform|shapeshift|change) into [a-z ]{1,60} <it> use it own statblock",
        "polymorph into [a-z]+ or smaller (being|humanlike|beast)",
        "use it own (statblock|stat block)",
        "(appear to|appear as|take on appearance of|look like|disguise it as) [a-z ]{1,60}",
        "enemy ability treat self as ally while they convinced [a-z ]{1,20}",
        "this form that [a-z ]{1,80}",
        "(they|it) revert( automatically)?( to [a-z ]{1,30})? (if|when) (they|it) (die|killed)",
        "(can )?(mimic|imitate|speak|communicate|understand|talk) [a-z ]{1,70}",
        "gain approximate answer to [a-z ]{1,40}",
        "(can )?(sense|smell|detect) (alcohol|gold|metal|treasure|gem|precious)[a-z0-9 ]{0,60}",
    ),
    "after the fight": (
        "cursed with [a-z ]{0,30}(lycanthropy|vampirism)",
        "disintegrated if killed( this way| by this)?",
        "(if|when) [a-z ]{1,16} die( (in|within) sunlight)? it (shatter|crumble|turn|turned|dissolve) (to|into) [a-z]+",
        "(if|when) <it> (killed|die|drop to 0 hp) [a-z0-9 ]{0,90}(reform|reapparate|reappear|return|revive) [a-z ]{0,40}"
        "(after [0-9d]+ (day|hour|shift)|next (scene|day|night))[a-z0-9 ;]{0,200}",
        "(being|target|humanlike) (that )?(killed|slain|die)( by (this|it|self)| this way)? [a-z ]{0,20}"
        "(rise|raised|return|reanimate)[a-z ]{0,40} (after|in) [0-9d]+ (day|hour|shift)",
    ),
    "things that no encounter holds": (
        "cannot (move|target|cross)( or (move|target))? (over )?line of salt( or in area illuminated by sunlight)?",
        "can sense any being on same web( as it)?( as if by blindsight)?",
        "not impeded by web( as difficult terrain)?|ignore difficult terrain (of|from|caused by) web",
        "die if it original corpse destroyed",
        "(make morale check|not flee) if it (can see|see|sensing) (divine trinket|alcohol)( except by [a-z ]{1,30})?",
        "cannot (transformed|polymorphed)( against it will)?",
    ),
    "already in its numbers": (
        r"or \( by weapon \)|(or )?by weapon",
        r"[a-z0-9+ ]{1,80} \( (already )?(factored|included)( in| above)? \)",
        "or half( damage)? to 2 target",
        "(regain )?hp",
    ),
}

HARMLESS = tuple(Phrase("EFFECT", pattern, harmless=True) for patterns in KINDS.values() for pattern in patterns)
