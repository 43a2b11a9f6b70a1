"""Sentences outside the language that cannot bear on a fight, told by their topic. docs/bestiary.md lists the kinds.

A sentence is flavour only if it is on such a topic and has no word of fighting, save the few that its topic excuses.
"""

import re

from encounters.vagabond.terms import DAMAGE_TYPES, STATUSES

_FIGHTING = re.compile(
    "|".join((*STATUSES, *DAMAGE_TYPES))
    + r"|c?[0-9]*d[0-9].*|[+-][0-9]+|ft|close|near|far|hp|hd|level|armor|speed|mana|luck|morale|crit|bonus|penalty"
    r"|action|turn|round|combat|fight.*|battle|minute|second|check|save|endure|reflex|will|roll.*|pass.*|fail.*"
    r"|favor.*|hinder.*|immun.*|weak.*|resist.*|ignor.*|unaffected|affect.*|effect|ability|status|fatigue|doubl.*|hal[fv]."
    r"*"
    r"|being|target.*|enemy|ally|hero.*|victim|prey|anyone|anything|everyone|everything|those|other|people|person|humanlik"
    r"e"
    r"|attack.*|damag.*|hit.*|strik.*|bit(e|ing)|hurt.*|harm(ed|ing)?|wound.*|kill.*|sla(y|in).*|die|dead|death|destroy."
    r"*"
    r"|spell|cast.*|magical.*|dispel.*|curse.*|summon.*|call.*|spawn.*|rais.*|control.*|command.*|obey.*|compel.*|possess."
    r"*"
    r"|heal.*|regain.*|regenerat.*|restor.*|cur(e|ed)|reviv.*|drain.*|gain.*|los(e|ing)|suffer.*|reduc.*|increas.*|grant."
    r"*"
    r"|mov(e|ed|ing)|rush|jump.*|leap.*|fly.*|swim.*|climb.*|burrow.*|teleport.*|terrain|space|wall|flee.*|retreat.*|escap."
    r"*"
    r"|grappl.*|grab.*|shov.*|push.*|pull.*|drag.*|throw.*|knock.*|fall.*|swallow.*|devour.*|engulf.*|trap.*|stuck|catch."
    r"*"
    r"|block.*|dodg.*|flank.*|surpris.*|ambush.*|cover|obscur.*|light|sunlight|dark.*|invisib.*|vanish.*|disappear.*"
    r"|weapon|shield|item|gear|relic|break.*|corro.*|dissolv.*|melt.*|rust.*|steal.*|explo.*|burn.*|flame|venom.*|toxi."
    r"*"
    r"|petrif.*|stone|statue|asleep|stun.*|deaf.*|blind|mad.*|fear.*|terror|split.*|grow.*|shrink.*|sever.*|illus.*"
    r"|statblock|stat|stop.*|prevent.*|protect.*|defend.*|forc.*|caus.*|lure.*|cannot|only|unless|except|until|this|whol"
    r"e"
)
_LONG = r"(hour|day|night|week|month|year|shift|scene|moon)"
_TOPICS = {
    "breathing and diet": (
        r"breathe|hold( it)? breath|gill|eat|eating|drink|drinking|diet|food|graze|herbivore|hibernate|subsist",
        "cannot|only|swim|stone|minute",
    ),
    "looks and speech": (
        r"resemble|look like|indistinguishable|mistaken for|disguised?|colou?r(ed|ation)?|smell (of|like)|reflection"
        r"|speak|speech|talk|language|mimic|imitate|communicate|converse|riddle|tell (lie|truth)",
        "cannot|only|being|other|humanlike|people|stone|statue|mov(e|ing)|cast",
    ),
    "lore and worth": (
        r"legend|rumou?r(ed)?|worship(p?ed)?|lair|nest|hoard|egg|tamed?|domesticated|trained as|breed|mate|lifespan"
        r"|worth|sold|sell|prized|valuable|pelt|ivory|ingredient|(typically|usually|often) (found|live|do so|kept)",
        "cannot|only|retreat|flee|c?[0-9]*d[0-9].*",
    ),
    "travel and burdens": (
        r"navigat(e|ion|ing)|lost|travel(ing)?|footprint|tracked|(leave no|follow) (track|trail)|carrying capacity"
        r"|much it can carry|slot|cart|wagon|plow|know( [a-z]+){0,3} (direction|location|way|path|north)",
        "cannot|being|target|killer|double|pull.*|prey",
    ),
    "noticing and hiding": (
        r"(check|attempt) (made )?to (detect|notice|spot|find|track|hide|sneak)|(detect|sneak|survival) check"
        r"|check (that rely on|relying on|based on|involving) (smell|hearing|sight|scent)",
        "check|favor.*|hinder.*|bonus|penalty|[+-][0-9]+|gain|being|enemy|mov(e|ing)|terrain|stone|fail.*",
    ),
    "a return long after": (
        r"^((if|when|after) (it |self )?(die|killed|slain|destroyed) )?(it |self )?"
        rf"(reform|reborn|return|reappear|revive|rise|resurrect|come back)( [a-z]+){{0,8}} [0-9d]* ?{_LONG}",
        "die|kill.*|slain|destroy.*|reviv.*|hp|regain|unless|c?[0-9]*d[0-9].*",
    ),
}
_COMPILED = [(re.compile(rf"\b({topic})\b"), re.compile(excused)) for topic, excused in _TOPICS.values()]
_LONGEST = 240


def is_flavour(words: str) -> bool:
    """Of a pared sentence. Time between fights, such as a Shift, is no word of fighting."""
    if len(words) > _LONGEST:
        return False
    fighting = [word for word in words.split() if _FIGHTING.fullmatch(word)]
    return any(topic.search(words) and all(map(excused.fullmatch, fighting)) for topic, excused in _COMPILED)
