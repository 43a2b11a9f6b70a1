"""The phrases for what happens, as simplified words.

`do` with no `when` happens once. With a `when` it is a rule that holds: for good in an ability, and for a time in a
rider. `keys` go on the action or the stat block, and `traits` on the creature, just as they stand.

Beside "instead", a `roll` takes the place of the action's damage, and only a phrase marked `replaces` keeps its
meaning. A phrase marked `partly` is played, and its sentence is listed as well.
"""

from functools import partial

from encounters.files.importers.prose.parser import Meaning, Phrase

_does = partial(Phrase, "EFFECT")
ITS_ATTACKS = "(it|self) attack"
_HELPS = {"at": "allies"}
_HINDERED: Meaning = {"when": "attacking, saving", "do": ["hinder"]}
_BONDS = "(vine|root|coil|jaw|tentacle|tendril|tongue|chain|rope|ice|slime|mud|claw|talon|pincer)"
_DISPELLED = "magic effect( of it choice)? dispelled"
_HARM = "(take|suffer|would take)"
_UNTIL_LATER = "( until( <they>)?( <thing>)?( [0-9]+)? (shift|rest|day|cured)( in sunlight)?)?"
STONE = "(petrified( (as|into) stone statue)?|(turn|turned|transformed) (to|into) (stone( statue)?|statue))"


def _rule(pattern: str, when: str, do: str, *requirements: str) -> Phrase:
    return _does(pattern, when=when, do=[do], if_=list(requirements))


_STATUSES = (
    Phrase(
        "STATUS",
        "(gain |go |fall |turn |knocked |inflict |cause |rendered |made |struck |left |considered |count as )?"
        "<status>( status)?",
        status="{0}",
    ),
    Phrase("STATUS", "turn (it|self)( and anything it carrying)? invisible", status="invisible"),
    Phrase("STATUS", "restrained (by|in) (web|net)", status="restrained", for_="fight"),
    Phrase(
        "STATUS", f"(restrained|entangled|ensnared) (by|in|with)( it)? {_BONDS}|entangled|ensnared", status="restrained"
    ),
    Phrase(
        "STATUS",
        "(attach|latch|cling)(e)?( on)?( to| onto) (target|they|it)|grapple (target|they)",
        status="restrained",
    ),
    Phrase("STATUS", "(catch|set on|set) fire|ignite[d]?|set (ablaze|alight)", status="burning"),
    Phrase("STATUS", "(swallowed|engulfed)( whole)?", status="restrained"),
    Phrase("STATUS", "(fall |put to )?asleep|(put to )?sleep", status="unconscious"),
    Phrase("STATUS", "cursed|diseased|(contract|catch) disease|slowed", status=""),
    Phrase("STATUS", "poisoned", status="sickened"),
    Phrase("STATUS", "stuck( to <it>)?|grabbed|held", status="restrained"),
    Phrase("STATUS", "deafened", status="", name="Deafened"),
    Phrase("STATUS", STONE, status="paralyzed", for_="fight", name="Petrified"),
    _does(
        "suffocating while (restrained|grappled)( this way)?",
        do=[{"if": ["other held-by-other"], "do": [{"status": ["suffocating"], "for": "held"}]}],
    ),
    _does(
        r"restrained \( suffocating \)|(restrained|grappled) and suffocating",
        do=[
            {"status": ["restrained", "suffocating"], "for": "held"},
        ],
    ),
)

_EVENTS = (
    _does(
        "(knocked |fall |shoved |pushed |land |thrown |dragged |pulled |tripped )?prone|tripped|knocked (down|over)"
        "|knock (it|they|target) prone",
        do=["prone"],
    ),
    _does("(shoved|pushed|knocked|thrown)( back| away)?( up to)? <feet>( away| back)?", do=["push {0}"]),
    _does("(shoved|pushed|knocked) prone( up to)? <feet>( away| back)?", do=["push {0}", "prone"]),
    _does("(shoved|pushed|knocked)( up to)? <feet>( away| back)? prone", do=["push {0}", "prone"]),
    _does("(pulled|dragged|reeled|(pull|drag) (target|it|they))( in)?( to| within)? close( to <it>)?", do=["pull"]),
    _does(
        "((push|shove|knock|throw) (target|it|they)|hurled|flung|blown|tossed)( back| away)?( up to)?"
        " <feet>( away| back)?",
        do=["push {0}"],
    ),
    _does("(shoved|pushed|knocked|thrown|blown)( back)?( up to)? <feet> (away from <it>|backward)", do=["push {0}"]),
    _does("(dealing|deal)( extra)? <dice> <types> damage(?! to)", do=["damage {0} {1}"], roll="{0}", type="{1}"),
    _does("deal <roll>( damage)?", roll="{0}"),
    _does(
        "deal(ing)? <dice> <types> damage to( all)?( other)? (<feet> being|being (within|in) <feet>)",
        do=[{"to": "anyone", "range": "{2}", "do": ["damage {0} {1}"]}],
    ),
    _does("(remove|lose|cured of|cure) <n> fatigue", do=["fatigue -{0}"], keys=_HELPS),
    _does("(gain|regain) <n> luck", do=["luck {0}"], keys=_HELPS),
    _does(
        "(it |they )?hp restored to maximum|regain all( of)?( it| they)? hp|restored to full hp",
        do=["heal 999"],
        keys=_HELPS,
    ),
    _does("(skip|lose) (it|they) next action", do=["lose-action"]),
    _does(r"thrown <n>( \( d[0-9]+ x [0-9]+ \))? ft (in|into) air", do=["drop {0}"]),
    _does(r"(plus|((take|deal) )?extra) <dice>( damage)?", do=["damage {0}"], extra="{0}"),
    _does(r"plus [0-9]+ \( <roll> if <statuses> \)( \))?", do=[], extra="{0}", if_=["other is {1}"]),
    _does("or <roll>( damage)?", do=[], instead="{0}"),
    _does("or <roll> !|or [0-9]+ \\( <roll> ! \\)", do=[], instead="{0}!"),
    _does("or (death|die) if failed by <n>( or more)?", do=[{"if": ["failed-by-{0}"], "do": ["die"]}]),
    _does("(lose|take|suffer|dealing|taking) <dice>( damage| hp)?", do=["damage {0}"], roll="{0}"),
    _does("(plus|take|suffer)( extra)? <dice> <types>( damage)?", do=["damage {0} {1}"]),
    _does(r"((take|gain|suffer|giving they) )?\+?<n> fatigue", do=["fatigue {0}"]),
    _does("(take|gain|suffer) \\+<n> fatigue", do=["fatigue {0}"]),
    _does("<roll> <types> damage", do=["damage {0} {1}"], roll="{0}", type="{1}"),
    _does(
        "deal(ing)? <dice>( damage)? to( all)?( other)? <feet> being",
        do=[{"to": "anyone", "range": "{1}", "do": ["damage {0}"]}],
    ),
    _does(
        "(reduce|lower) (it|they|target) maximum hp( by (same|that|equal) amount| by damage( dealt)?)?"
        f"{_UNTIL_LATER}"
        f"|(it|they|target) maximum hp reduced by (same|that|equal) amount{_UNTIL_LATER}",
        do=[{"if": ["not other marked withered"], "do": [{"name": "Withered", "for": "fight"}]}, "wither"],
    ),
    _does("fatigue", do=["fatigue 1"]),
    _does("die|death|killed|slain|destroyed|(drop|reduced) to 0 hp", do=["die"]),
    _does("(drop|reduced) to 1 hp|(stay|remain) at 1 hp", do=["negate"]),
    _does("(grant|give) studied die( to ally)?|gain studied die", do=["studied 1"], keys=_HELPS),
    _does("(can )?(take|gain) extra action", do=["extra-action"]),
    _does("(can )?make( 1| free| extra)? attack against (they|attacker|that being)", do=["attack"], who="other"),
    _does("(regain|restore|heal|gain) hp equal to damage( dealt)?|heal that much", do=["self drain"]),
    _does("(regain|regenerate|heal|restore|recover) <dice>( hp)?", do=["heal {0}"], keys=_HELPS),
    _does(
        "(self (healed|heal|regain hp|regain)|(healing|heal) <it>) (for|equal to|by)"
        "( same amount| that much|( amount of)? damage( dealt| taken)?)",
        do=["self drain"],
    ),
    _does("hp drained from target", do=[]),
    _does("regain hp equal to (that being|they) (hd or level|level or hd|hd)", do=["harvest"], who="other"),
    _does("(cured of|remove|end|cure)( either)? <statuses>( status)?", do=["cure {0}"], keys=_HELPS),
    _does("(can )?end (spell|magic effect) affecting <it>", do=["dispel"]),
    _does(_DISPELLED, do=["dispel"], keys={"dispels": True}),
    _does(f"{_DISPELLED} or suspended .*", do=["dispel"], keys={"dispels": True}, partly=True),
    _does("(ignore|unaffected by) (effect|spell|it)", do=["negate"]),
    _does("make morale check", do=["check-morale"]),
    _does("lose (it|they)( next)? (action|turn)", do=["lose-action"]),
    _does("lose <n> luck", do=["luck -{0}"]),
    _does("lose <n> mana", do=["mana -{0}"]),
    _rule("(cannot|not) (reduced|drop) below 1 hp", "at-zero", "negate"),
    _rule(
        "((it|they) )?(use (it|they) move to )?(move (closer to|toward)|approach) <it>( on( each of)? (it|they) turn)?",
        "turn-start",
        "lure",
    ),
)

_RULES = (
    _rule("speed (reduced|decreased|lowered) by <feet>", "always", "speed -{0}"),
    _rule("<signed> ft( to)? speed|speed <signed> ft", "always", "speed {0}"),
    _does(
        "(can )?make <n> attack( on it turn| per turn| with it action)?( of 1)?",
        when="always",
        do=["attacks {0}"],
        replaces=True,
    ),
    _rule("cannot (rush|(take|use) rush( action)?)", "always", "knack no-rush"),
    _rule("(it |they )?speed (increased|increase) by <feet>", "always", "speed +{0}"),
    _rule(
        "(move at |have )?half( it| they)? speed|halve (it|they) speed|halving (it|they) speed",
        "always",
        "knack half-speed",
    ),
    _rule("(reduce|reducing) (it|they|target) speed by <feet>", "always", "speed -{0}"),
    _rule("(reduce|reducing) (it|they|target) speed to <feet>", "always", "speed-at-most {0}"),
    _rule(f"{_HARM} half damage from area( effect| attack)?", "harm", "halve-harm", "area"),
    _rule(f"{_HARM} half damage from melee attack", "harm", "halve-harm", "melee"),
    _rule(
        "(resistant to|resist) <types>( damage)?|<types> damage( dealt to <it>| it take)? halved",
        "harm",
        "halve-harm",
        "type {0}",
    ),
    _rule(
        f"{_HARM} (half|only half) damage(?! (on|if|from))|(all )?damage (dealt to <it>|it take) halved",
        "harm",
        "halve-harm",
    ),
    _rule(
        f"{_HARM} double <types> damage|<types>( damage)? deal double( damage)? to <it>",
        "targeted",
        "double",
        "type {0}",
    ),
    _rule("(unharmed by|cannot (harmed|damaged|hurt) by) <types>( damage)?", "targeted", "immune", "type {0}"),
    _rule("can only (harmed|damaged|hurt|hit) by relic( weapon)?", "targeted", "immune", "attack", "not type relic"),
    _rule("(cannot (affected|harmed) by|immune to)( all)? (spell|magic)(?! [a-z])", "attacked", "negate", "cast"),
    _rule("(gain |have |take )?<signed> (bonus|penalty) to( it| they)? armor|armor <signed>", "targeted", "armor {0}"),
    _rule("armor (increased|increase) by <n>", "targeted", "armor +{0}"),
    _rule("armor reduced by <n>", "targeted", "armor -{0}"),
    _rule("(have |gain |grant )?<roll> bonus to( it| they)? damage( roll)?", "attacking", "extra {0}"),
    _rule(f"({ITS_ATTACKS} )?deal half damage", "attacking", "halve"),
    _rule(f"({ITS_ATTACKS} |this attack |this )?(bypass(e)?|ignoring) armor", "attacking", "pierce"),
    _rule(f"({ITS_ATTACKS} |this attack |this )?ignore <n>( point of)? armor", "attacking", "pierce {0}"),
    _rule("doubled|double damage", "attacking", "double"),
    _rule("can see in (dark|darkness)", "always", "knack darksight"),
    _rule("(cannot( transformed or)? put to|immune to) sleep", "always", "shrug unconscious"),
    _rule("cannot use( it)? echolocation", "always", "lack echolocation"),
    _rule("weak to <types>", "targeted", "weak", "type {0}"),
    _rule(f"{ITS_ATTACKS} (count as|treated as) relic", "attacking", "add-type relic", "attack"),
    _rule(f"{ITS_ATTACKS}( count as| treated as| considered)? silver(ed)?", "attacking", "add-type silver", "attack"),
    _does(
        "take half damage from non relic( weapon| attack)?",
        when="harm",
        do=["halve-harm"],
        if_=["attack", "not type relic"],
    ),
    _rule("take half damage from non silver(ed)?( weapon| attack)?", "harm", "halve-harm", "attack", "not type silver"),
    _rule("immune to( damage from)? non relic (weapon|attack)", "targeted", "immune", "attack", "not type relic"),
    _rule("can only (killed|destroyed|slain) by <types>( damage)?", "at-zero", "negate", "not type {0}"),
    _rule("cannot <statuses> or put to sleep", "always", "shrug {0}/unconscious"),
    _rule("cannot <statuses> or deafened|cannot deafened or <statuses>", "always", "shrug {0}"),
    _rule(
        "(alway|automatically) hit (target (restrained|grappled) (this way|by <it>)|target <it> have restrained)",
        "attacking",
        "unavoidable",
        "other held-by-other",
    ),
    _rule("(cannot|not) flanked", "attacking, targeted", "unflanked"),
    _rule("(reduce|reduced)( incoming)? damage( it take| taken)? by <n> per( damage)? die", "targeted", "per-die -{0}"),
    _rule("reduce( all| incoming)? damage( it take| taken)? by <n>", "harm", "reduce {0}"),
    _rule("(have |gain |deal )?<signed>( bonus)?( to)?( it)? damage( roll)?", "attacking", "bonus {0}"),
    _rule(
        f"({ITS_ATTACKS}|attack) (favored|as if favored)|(have|gain) favor on( it)? attack",
        "attacking",
        "favor",
        "attack",
    ),
    _rule(f"{ITS_ATTACKS} hindered|attack as if vulnerable", "attacking", "hinder", "attack"),
    _rule(
        "(attack|attack check)( and cast( check)?) (that target|against|targeting) <it> (have|take) <roll> penalty",
        "targeted",
        "check-die -{0}",
        "other hero",
    ),
    _rule(
        "(attack|attack check) (that target|against|targeting) <it> (have|take) <roll> penalty",
        "targeted",
        "check-die -{0}",
        "attack",
    ),
    _rule(
        "(attack|attack check) (that target|against|targeting) <it> (have|take) <signed> penalty",
        "targeted",
        "check-bonus {0}",
        "attack",
    ),
    _rule("(take no damage from|immune to) <types>( damage)?", "targeted", "immune", "type {0}"),
    _rule("(take no damage from|immune to) ranged attack", "targeted", "immune", "ranged"),
    _rule("take double damage from <types>", "targeted", "double", "type {0}"),
    _rule("take half damage from ranged attack", "harm", "halve-harm", "ranged"),
    _rule("take half damage from (spell|cast)", "harm", "halve-harm", "cast"),
    _rule("(immune to|unaffected by)( all)? spell", "attacked", "negate", "cast"),
    _rule("speed reduced to <feet>", "always", "speed-at-most {0}"),
    _rule("speed (reduced to )?0( ft)?|cannot move", "always", "speed-at-most 0"),
    _rule("speed (halved|reduced by half)", "always", "knack half-speed"),
    _does("stay (near|in|within) (body of )?water", when="always", do=["speed-at-most 0"], if_=["not in-water"]),
    _rule("(sent|banished) to (pocket dimension|extra plane|other plane)", "harm", "negate"),
    _rule("cannot (regain( any)? hp|healed|heal)( or (remove|recover from) fatigue)?", "always", "knack no-healing"),
    _rule("cannot (cast|speak or cast)|silenced", "always", "knack silenced"),
    _rule("(cannot( transformed or)?( knocked| made)?|immune to( being)?) <statuses>", "always", "shrug {0}"),
    _rule(
        "(shed|shedding|emit|cast|give off)( bright| dim)? (moon|torch)?light( out)?( (to|in|within) <feet>)?",
        "always",
        "knack sheds-light",
    ),
    _rule("can (cast|cast and focus) while berserk", "always", "knack casts-berserk"),
    _rule(
        "(ignore|(it move )?not impeded by|unaffected by) difficult terrain"
        "|can move through difficult terrain without penalty",
        "always",
        "knack sure-footed",
    ),
    _rule(
        "(alway pass|automatically pass|make no|never (make|check|roll)|not"
        " (make|check|roll)|(never|cannot) fail|immune to|ignore)"
        " morale( check)?|never (flee|retreat|surrender)( or (flee|retreat|surrender))?|fight to death",
        "always",
        "knack fearless",
    ),
    _rule("(cannot|never) surprised(?! or)", "always", "knack alert"),
    _rule(
        "(not take|take no|immune to|ignore) ((falling|fall) damage from|damage from) (height|fall|falling)"
        "( of)?( up to)? 30 ft( or (less|shorter|lower))?",
        "always",
        "knack soft-landing",
    ),
    _does(
        "can (enter|move into|move through|pass through|occupy) (occupied space|space( of| occupied by)( other)? being"
        "|other being( space)?)(( and( through)? (opening|space))? as (small|narrow) as 1 inch( without squeezing)?)?",
        keys={"knacks": ["slippery"]},
    ),
    _does(
        "can (share space with|move through|pass through)( other)? being(?! [a-z])"
        "|can (squeeze|move|fit|pass|seep) through( any)? (opening|space|gap|crack) as (small|narrow) as 1 inch( wide)?"
        "( without squeezing)?",
        keys={"knacks": ["slippery"]},
    ),
    _does(
        "can (move|burrow|swim|tunnel|dig)( quickly)? through( loose| soft)? (sand|earth|soil|dirt|snow|mud)"
        "(( and| or)?( loose)? (sand|earth|soil|dirt|snow|mud))*( (using|at|with) it( full| normal)? speed)?"
        "|can move by( quickly)? burrowing( in they)?|can burrow",
        keys={"knacks": ["slippery", "sure-footed"]},
    ),
    _does("(hinder|hindered) on( all)? check|((it|they|all) )?check hindered", **_HINDERED),
    _rule("cannot (gain|have|benefit from) favor", "attacking, saving", "bar-favor"),
    _rule(
        "(take |have |causing )?<signed> (penalty|bonus) (to|on) attack( check)?",
        "attacking",
        "check-bonus {0}",
        "attack",
    ),
    _rule("(take |have )?<signed> (penalty|bonus) (to|on)( all)? save", "saving", "check-bonus {0}"),
    _rule("attack( check)? (against|targeting) <it> cannot (favored|gain favor)", "targeted", "bar-favor", "attack"),
    _rule(
        "attack( check)? (against|targeting) <it> hindered|hinder attack( check)? (against|targeting) <it>",
        "targeted",
        "favor",
        "attack",
    ),
    _rule(
        "ranged attack (against|targeting) <it> hindered|hinder ranged attack (against|targeting) <it>",
        "targeted",
        "favor",
        "ranged",
    ),
    _rule(
        "(cast|cast check|spell) (against|targeting) <it> hindered|hinder cast check (against|targeting) <it>",
        "targeted",
        "favor",
        "cast",
    ),
    _rule(f"hinder save against {ITS_ATTACKS}|save against {ITS_ATTACKS} hindered", "attacking", "favor", "attack"),
    _rule("check to make <it> <statuses> favored", "targeted", "hinder", "against {0}"),
    _rule(
        f"({ITS_ATTACKS}|this attack|this) cannot (blocked or dodged|dodged or blocked)",
        "attacking",
        "unavoidable",
        "attack",
    ),
    _rule(f"({ITS_ATTACKS} |this attack |this )?ignore armor", "attacking", "pierce"),
    _rule(
        "this (alway|automatically) hit target restrained( this way| by it)?",
        "attacking",
        "unavoidable",
        "other held-by-other",
    ),
    _rule("<word> (can )?automatically hit( that target| it)?", "attacking", "unavoidable", "action {0}"),
    _rule(
        "attack as if vulnerable against target (further than|beyond) <feet>", "attacking", "exposed", "not within {0}"
    ),
    _rule("((it|that) )?damage doubled|((that |it )?attack )?deal double damage( that turn)?", "attacking", "double"),
    _rule("<word> deal double damage( that turn)?", "attacking", "double", "action {0}"),
    _rule(f"({ITS_ATTACKS} )?deal extra (die of damage|damage die)", "attacking", "extra-die"),
    _rule(f"({ITS_ATTACKS}|attack) deal extra <roll>( damage)?", "attacking", "extra {0}", "attack"),
    _rule("(take|taking) half damage from <types>( based)?( damage| attack)?", "harm", "halve-harm", "type {0}"),
    _rule("take half <types> damage", "harm", "halve-harm", "type {0}"),
    _rule("(it )?armor (reduced to )?0|have no armor|lose it armor", "targeted", "pierce"),
    _rule("(gain|have) <signed> armor", "targeted", "armor {0}"),
    _does(
        "(hinder (attempt|check|save) to|(attempt|check|save) to) (end being restrained by|escape( from)?) <it>"
        "( grapple)?( hindered)?",
        traits=[{"when": "saving", "of": "enemy", "if": ["escaping", "other held-by-other"], "do": ["hinder"]}],
    ),
)

OUTCOMES = (*_EVENTS, *_STATUSES, *_RULES)
