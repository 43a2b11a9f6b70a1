"""The phrases for what happens, as pared words.

`do` with no `when` happens once. With a `when` it is a rule that holds: for good in an ability, and for a time in a
rider. `keys` go on the action or the stat block, and `traits` on the creature, just as they stand.
"""

from functools import partial

from encounters.files.vagabond.prose.parser import Meaning, Phrase

_does = partial(Phrase, "EFFECT")
_ITS_ATTACKS = "(it|self) attack"
_HELPS = {"at": "allies"}
_HINDERED = {"when": "attacking, saving", "do": ["hinder"]}
_PACK = {"when": "attacking", "if": ["attack", "ally-beside-other"], "do": ["expose"]}
_ALLY_BESIDE = "(at least )?(1 of |extra )?((it|self) )?ally (within 5 ft of|close to)"
_STONE = "(petrified( as stone statue)?|(turned|transformed) (to|into) stone( statue)?)"


def _rule(pattern: str, when: str, do: str, *provisos: str) -> Phrase:
    return _does(pattern, when=when, do=[do], if_=list(provisos))


def _own(pattern: str, *traits: Meaning, **keys: object) -> Phrase:
    return _does(pattern, traits=list(traits), **keys)


_STATUSES = (
    Phrase("STATUS", "(gain |go |fall |turn |knocked |inflict |cause )?<status>( status)?", status="{0}"),
    Phrase("STATUS", "turn (it|self)( and anything it carrying)? invisible", status="invisible"),
    Phrase("STATUS", "restrained (by|in) (web|net)", status="restrained", for_="fight"),
    Phrase("STATUS", "(swallowed|engulfed)( whole)?", status="restrained"),
    Phrase("STATUS", "(fall |put to )(asleep|sleep)", status="unconscious"),
    Phrase("STATUS", "cursed", status=""),
    Phrase("STATUS", "deafened", status=""),
    Phrase("STATUS", _STONE, status="paralyzed", for_="fight", name="Petrified"),
    _does(r"restrained \( suffocating \)|(restrained|grappled) and suffocating", do=[
        {"status": ["restrained", "suffocating"], "for": "held"},
    ]),
)  # fmt: skip

_EVENTS = (
    _does("(knocked |fall |shoved |pushed )?prone", do=["prone"]),
    _does("(shoved|pushed|knocked|thrown)( back| away)?( up to)? <feet>( away| back)?", do=["push {0}"]),
    _does("(shoved|pushed|knocked) prone( up to)? <feet>( away| back)?", do=["push {0}", "prone"]),
    _does("(pulled|dragged) close( to <it>)?", do=["pull"]),
    _does(r"thrown <n>( \( d[0-9]+ x [0-9]+ \))? ft (in|into) air", do=["drop {0}"]),
    _does(r"(plus|((take|deal) )?extra) <dice>( damage)?", do=["damage {0}"], extra="{0}"),
    _does("(take|suffer) <dice>( damage)?", do=["damage {0}"]),
    _does("(plus|take|suffer)( extra)? <dice> <types>( damage)?", do=["damage {0} {1}"]),
    _does(r"((take|gain|suffer|giving they) )?\+?<n> fatigue", do=["fatigue {0}"]),
    _does("(take|gain|suffer) \\+<n> fatigue", do=["fatigue {0}"]),
    _does("die|killed|slain|(drop|reduced) to 0 hp", do=["die"]),
    _does("(regain|regenerate|heal|restore|recover) <dice>( hp)?", do=["heal {0}"], keys=_HELPS),
    _does(
        "(self (healed|heal|regain hp|regain)|(healing|heal) <it>) (for|equal to|by)( amount of)? damage( dealt)?",
        do=["self drain"],
    ),
    _does("hp drained from target", do=[]),
    _does("regain hp equal to (that being|they) (hd or level|level or hd|hd)", do=["harvest"], who="other"),
    _does("(cured of|remove|end|cure)( either)? <statuses>( status)?", do=["cure {0}"], keys=_HELPS),
    _does("(can )?end (spell|magic effect) affecting <it>", do=["dispel"]),
    _does(
        "magic effect( of it choice)? dispelled( or suspended for [0-9d]+ hour if it curse or relic power)?",
        do=["dispel"],
        keys=_HELPS,
    ),
    _does("(ignore|unaffected by) (effect|spell|it)", do=["negate"]),
    _does("make morale check", do=["check-morale"]),
    _does("lose (it|they)( next)? (action|turn)", do=["lose-action"]),
    _does("lose <n> luck", do=["luck -{0}"]),
    _does("lose <n> mana", do=["mana -{0}"]),
    _rule("(cannot|not) (reduced|drop) below 1 hp", "at-zero", "negate"),
    _rule("((it|they) )?move (closer to|toward) <it>", "turn-start", "lure"),
)

_RULES = (
    _rule("speed (reduced|decreased|lowered) by <feet>", "always", "speed -{0}"),
    _rule("speed reduced to <feet>", "always", "speed-at-most {0}"),
    _rule("speed (reduced to )?0( ft)?|cannot move", "always", "speed-at-most 0"),
    _rule("speed (halved|reduced by half)", "always", "knack half-speed"),
    _does("stay (near|in|within) (body of )?water", when="always", do=["speed-at-most 0"], if_=["not in-water"]),
    _rule("(sent|banished) to (pocket dimension|extra plane|other plane)", "harm", "negate"),
    _rule("cannot (regain hp|healed|heal)", "always", "knack no-healing"),
    _rule("cannot (cast|speak or cast)|silenced", "always", "knack silenced"),
    _rule("(cannot|immune to( being)?) <statuses>", "always", "shrug {0}"),
    _rule("(shed|emit|cast|give off)( bright| dim)? light( out)?( to <feet>)?", "always", "knack sheds-light"),
    _rule("can (cast|cast and focus) while berserk", "always", "knack casts-berserk"),
    _rule("(ignore|not impeded by|unaffected by) difficult terrain", "always", "knack sure-footed"),
    _rule("(alway pass|never make|not make|never fail) morale( check)?|never flee", "always", "knack fearless"),
    _rule("(cannot|never) surprised", "always", "knack alert"),
    _rule("(not take|take no|immune to) (falling|fall) damage from height of 30 ft or [a-z]+", "always",
          "knack soft-landing"),
    _does(
        "can (enter|move into|move through|pass through|occupy) (occupied space|space( of| occupied by)( other)? being"
        "|other being( space)?)(( and( through)? (opening|space))? as (small|narrow) as 1 inch( without squeezing)?)?",
        keys={"knacks": ["slippery"]},
    ),
    _does("(hinder|hindered) on( all)? check|((it|they|all) )?check hindered", **_HINDERED),
    _rule("cannot (gain|have|benefit from) favor", "attacking, saving", "bar-favor"),
    _rule("(take |have |causing )?<signed> (penalty|bonus) (to|on) attack( check)?", "attacking", "check-bonus {0}",
          "attack"),
    _rule("(take |have )?<signed> (penalty|bonus) (to|on)( all)? save", "saving", "check-bonus {0}"),
    _rule("attack (against|targeting) <it> cannot favored", "targeted", "bar-favor", "attack"),
    _rule("attack (against|targeting) <it> hindered|hinder attack (against|targeting) <it>", "targeted", "favor",
          "attack"),
    _rule("ranged attack (against|targeting) <it> hindered|hinder ranged attack (against|targeting) <it>", "targeted",
          "favor", "ranged"),
    _rule("(cast|cast check|spell) (against|targeting) <it> hindered|hinder cast check (against|targeting) <it>",
          "targeted", "favor", "cast"),
    _rule(f"hinder save against {_ITS_ATTACKS}|save against {_ITS_ATTACKS} hindered", "attacking", "favor", "attack"),
    _rule("check to make <it> <statuses> favored", "targeted", "hinder", "against {0}"),
    _rule(f"({_ITS_ATTACKS}|this attack|this) cannot (blocked or dodged|dodged or blocked)", "attacking",
          "unavoidable", "attack"),
    _rule(f"({_ITS_ATTACKS} |this attack |this )?ignore armor", "attacking", "pierce"),
    _rule("this (alway|automatically) hit target restrained( this way| by it)?", "attacking", "unavoidable",
          "other held-by-other"),
    _rule("<word> (can )?automatically hit( that target| it)?", "attacking", "unavoidable", "action {0}"),
    _rule("attack as if vulnerable against target (further than|beyond) <feet>", "attacking", "exposed",
          "not within {0}"),
    _rule("damage doubled|(attack )?deal double damage( that turn)?", "attacking", "double"),
    _rule("<word> deal double damage( that turn)?", "attacking", "double", "action {0}"),
    _rule(f"({_ITS_ATTACKS} )?deal extra (die of damage|damage die)", "attacking", "extra-die"),
    _rule("(take|taking) half damage from <types>( based)?( damage| attack)?", "harm", "halve-harm", "type {0}"),
    _rule("take half <types> damage", "harm", "halve-harm", "type {0}"),
    _rule("it armor 0|have no armor|lose it armor", "targeted", "pierce"),
    _rule("(gain|have) <signed> armor", "targeted", "armor {0}"),
    _does("(hinder attempt to|attempt to) (end being restrained by|escape) <it>( grapple)?( hindered)?",
          traits=[{"when": "saving", "of": "enemy", "if": ["escaping", "other held-by-other"], "do": ["hinder"]}]),
)  # fmt: skip

_IDIOMS = (
    _own(f"(target|being|enemy) (within 5 ft of|close to)( at least)?( 1 of)? (it|self) ally vulnerable"
         f" (to|against) {_ITS_ATTACKS}", _PACK),
    _own(f"if {_ALLY_BESIDE} target( of {_ITS_ATTACKS})? (that )?target vulnerable (against|to) (it )?attack", _PACK),
    _own(f"target save against {_ITS_ATTACKS} as if vulnerable if {_ALLY_BESIDE} (target|they)", _PACK),
    _own(
        "being at or below half hp make check against <it> as if vulnerable",
        {"when": "attacking, targeted", "if": ["other bloodied"], "do": ["expose"]},
    ),
    _own(
        f"can sense being (that )?missing( any)? hp within [0-9]+ (mile|ft) as if by blindsight and ({_ITS_ATTACKS} )?"
        "deal extra die of damage to they",
        {"when": "attacking", "if": ["other wounded"], "do": ["extra-die"]},
    ),
    _own(
        "[a-z]+ surround <it> out to <feet> hindering( enemy)? ranged attack targeting those within",
        {"when": "targeted", "of": "friend", "if": ["ranged", "within {0}"], "do": ["favor"]},
    ),
    _own(
        "<feet> ground around <it> difficult terrain( made of [a-z ]{1,40})?",
        {"when": "turn-start", "of": "anyone", "if": ["within {0}"], "do": [
            {"name": "Difficult Terrain", "for": "this turn", "traits": [{"when": "always", "do": ["knack bogged"]}]},
        ]},
    ),
    _own(
        "first time <it> move at least <feet> toward enemy on turn it regain that speed",
        {"when": "turn-start", "to": "self", "if": ["enemies-close 0", "not enemies-close 1"], "do": ["gain-speed {0}"]},
    ),
    _own(
        "(if|when) <it> fail morale check or frightened it die",
        {"when": "breaks", "to": "self", "do": ["die"]},
        {"when": "struck, turn-start", "to": "self", "if": ["is frightened"], "do": ["die"]},
    ),
    _own(
        "while <it> alive and in sight it ally alway pass morale check and cannot frightened",
        {"when": "morale", "of": "ally", "if": ["other sees"], "do": ["negate"]},
        {"when": "fight-start, turn-start", "to": "ally", "range": "any", "do": [{
            "name": "Heartened", "for": "next turn", "ends": ["source-down"],
            "traits": [{"when": "always", "do": ["shrug frightened"]}],
        }]},
    ),
    _own(
        "being with <n> or more fatigue that gain extra fatigue this way cursed"
        rf" \( {_STONE}( until this [a-z]+ die)? \)",
        stone_at="{0}",
    ),
    _does(
        "grant it ally that( can)? hear it <roll> bonus to they damage roll and <saves> save",
        do=[{"name": "Rallied", "for": "1 rounds", "traits": [
            {"when": "attacking", "do": ["extra {0}"]}, {"when": "saving", "if": ["save {1}"], "do": ["check-die {0}"]},
        ]}],
        keys={"at": "allies", "area": "aura", "extent": "far"},
    ),
    _does(
        "first time <it> unwillingly affected by spell each round caster spend extra <n> mana( to affect it)?"
        "|spell (against it |targeting it )?cost (extra <n>|<n> (more|extra)) mana",
        keys={"ward": "{0}"},
    ),
    _does("(grapple|shove)( and (grapple|shove))? as( if)?( it)? <size>", keys={"heft": "{0}"}),
    _does("it web object with [0-9]+ hp and armor [0-9]+", prop="web"),
    _does("this ability (not (work|function|apply)|suspended)", suspends=""),
    _does("([a-z]+ |it )?<word> ability suspended", suspends="{0}"),
    _does("([a-z]+ )?armor and ([a-z]+ )?<word> ability suspended", suspends="{0}", when="targeted", do=["pierce"]),
    _own(
        "if <it> have being restrained it turn they invisible for duration( as well)?",
        {"when": "arrives", "to": "enemy", "do": [
            {"if": ["other held-by-other"], "do": [{"status": ["invisible"], "for": "held"}]},
        ]},
    ),
    _does("start with <n>( [a-z]+)?", limbs="{0}"),
    _does("take action to begin this( attack| cast)? that occur on (it|self) next turn", keys={"windup": True}),
    _does(r"(\( )?(half|1 / 2)( damage)? on pass( \))?", keys={"half": True}),
    _does("teleport( it| self)?( and any being mounting it)?( up to)? <feet>", keys={"teleport": "{0}"}),
    _does("roll [0-9]*d[0-9]+( for each)?", keys={"picks": "1"}),
    _does(
        r"\( recharge cd<n> \) it can use it move to teleport to open space it can see",
        action={"attack": "other", "teleport": 60, "cost": "move", "recharge": "Cd{0}"},
    ),
    _does(
        "can (use|skip) it move to teleport( up to)? <feet>",
        action={"attack": "other", "teleport": "{0}", "cost": "move"},
    ),
)  # fmt: skip

OUTCOMES = (*_EVENTS, *_STATUSES, *_RULES, *_IDIOMS)
