"""The phrases of riders and abilities, as simplified words, each with its meaning in the words of docs/traits.md.

In a requirement, `$` is whoever the clause is about.
"""

from functools import partial
from itertools import pairwise

from encounters.files.importers.prose.harmless import HARMLESS
from encounters.files.importers.prose.idioms import IDIOMS
from encounters.files.importers.prose.outcomes import OUTCOMES
from encounters.files.importers.prose.parser import Phrase
from encounters.files.importers.prose.roll_phrases import ROLLS
from encounters.vagabond.constants import SIZES

_who, _when, _lasting = partial(Phrase, "WHO"), partial(Phrase, "WHEN"), partial(Phrase, "LASTING")
_ALL = "(all |any |each )?(other )?"
_SUN = "(in|within|illuminated by|exposed to|by)( direct)? sunlight"

_CHARGE = (
    "(if|when|after) <it> (move|moved|fly|charge|dive|swim)( at least)? <feet>( or more)?( in straight line| straight)?"
    "( toward( it)? (target|enemy|being))?( in straight line)?( (on|in|during) (it |same )?turn)?"
    " (before|and)( it)?( making| make| hitting with| hit with| using| attacking with)?"
)
_SAME_TURN = "( (on|in|during) (same|that) turn| that turn| this turn)?"

IN_ITS_SPACE = "within 0"
HELD = "$ held-by-other"


def _fact(pattern: str, *requirements: str, **keys: str) -> Phrase:
    subject = "(<they> |self )?" if requirements and all("$" in one for one in requirements) else "(<they> )?"
    return Phrase("FACT", f"(that )?{subject}({pattern})", if_=list(requirements), **keys)


_JOINTS = (
    Phrase(
        "",
        "effect|(it )?(explode|burst)( (in|into) [a-z]+)?|alway|even when attacking|as well|ever|by any mean|in"
        " addition|at once|automatically|this way|which|that|(if failed|on fail(ure|ed save|ed check)?|if (they|it)"
        " fail)(?! by)",
    ),
    Phrase("", "(if|when) (<they> )?fail(ed)?( this| that)? (save|check)(?! by)|on hit"),
    Phrase(
        "", "(round|rounded) down|at same time|in response|as result|of any kind|at will|at all time|on top of that"
    ),
    Phrase("", "(from|with) it (quill|spine|spike|barb|thorn|heat|blood|slime|spore)|(it )?glow"),
    Phrase("_AND", "and|;|but"),
    Phrase("_OR", "or"),
    Phrase("_OPEN", r"\("),
    Phrase("_CLOSE", r"\)"),
    Phrase("IF", "if|while|when|as long as"),
    Phrase("UNLESS", "unless|except"),
    Phrase("GATE", r"\| <saves>( save)?", save="{0}"),
    Phrase("DICE", "<roll>( damage)?", dice="{0}"),
    Phrase(
        "SAVE",
        "((have|need|forced) to )?(pass|make|succeed( on| at)?) <saves>( save| check)?"
        "( against( being)? (<status>|poison|disease|curse|cursed|petrification|fear))?",
        save="{0}",
    ),
    Phrase("MODIFIER", r"(with|at) <signed>( bonus| penalty)?|\( <signed>( bonus| penalty)? \)", save_bonus="{0}"),
)

_SUBJECTS = (
    _who("target that fail", who="other"),
    _who("self", who="self"),
    _who("(target|being|enemy|anyone|those) that fail(ed)?( this| that)?( save| check)?(?! by)", who="other"),
    _who(f"{_ALL}(target|being|enemy) (hit|damaged|struck) (by this( attack)?|this way)", who="other"),
    _who(f"{_ALL}(target|being|enemy) (restrained|grappled|swallowed) this way", who="other", if_=[HELD]),
    _who("(restrained|grappled|swallowed|engulfed) (target|being)", who="other", if_=[HELD]),
    _who(f"{_ALL}adjacent being", who="anyone", if_=["within 5"]),
    _who(f"{_ALL}<feet> living being", who="anyone", if_=["within {0}", "not $ kind undead/artificial"]),
    _who("everyone|everything", who="anyone"),
    _who("it", who="it"),
    _who("(that )?target|victim|they|being that take damage from this( attack)?|attacker", who="other"),
    _who(f"{_ALL}(being|anyone|those)", who="anyone"),
    _who(f"{_ALL}enemy", who="enemy"),
    _who(f"{_ALL}(it )?ally", who="ally"),
    _who(f"{_ALL}<feet> being", who="anyone", if_=["within {0}"]),
    _who(f"{_ALL}<feet> enemy", who="enemy", if_=["within {0}"]),
    _who(f"{_ALL}<feet> ally", who="ally", if_=["within {0}"]),
    _who(f"{_ALL}non <kind>( being)?", who="anyone", if_=["not $ kind {0}"]),
    _who(f"{_ALL}non self( being)?", who="anyone", if_=["not $ same-kind"]),
    _who("living being", who="anyone", if_=["not $ kind undead/artificial"]),
    _who(f"{_ALL}<feet> non <kind>( being)?", who="anyone", if_=["within {0}", "not $ kind {1}"]),
    _who(f"{_ALL}<feet> non self( being)?", who="anyone", if_=["within {0}", "not $ same-kind"]),
    _who("aura <feet>|<feet> aura", who="enemy", if_=["within {0}"]),
)

_TRIGGERS = (
    _when("((at|on) (start|beginning) of( each of| each)?|on each of|on|each of) it ?turn", when="turn-start"),
    _when("(at|on) (start|beginning) of( each of| each)? they turn|on( each of)? they turn", when="turn-start"),
    _when("at (start|beginning) of( each)? (turn|round)|on each turn", when="turn-start"),
    _when("(each|per) (round|turn)", when="turn-start"),
    _when("for first time( and| or)?( on they turn)?", when="turn-start"),
    _when("(that )?(start|begin) (they|it) turn", when="turn-start"),
    _when("at end of( each of)? (it|they) turn|(that )?end (they|it) turn", when="turn-end"),
    _when("(when|if|after|each time) <it> (take damage|damaged|hurt)", when="hurt"),
    _when("(when|if|after) (<it> )?(take|taking) <types>( based)? damage", when="hurt", if_=["type {0}"]),
    _when(
        "(when|if|after) (<it> |being )?(subjected to|damaged by|hit by|take damage from) <types>( damage)?",
        when="attacked",
        if_=["type {0}"],
    ),
    _when(
        "(when|if|after) <it> take( at least)? <n>( or more)? <types> damage",
        when="hurt",
        if_=["amount {0}", "type {1}"],
    ),
    _when("(when|if|after) <it> take( at least)? <n>( or more)? damage", when="hurt", if_=["amount {0}"]),
    _when("(when|if) <it> (die|killed|destroyed|slain)|(on|upon) (it )?death", when="death"),
    _when("(when|if) <it> (would )?(drop|reduced|fall) to 0 hp", when="at-zero"),
    _when(
        "first time <it> (would )?(drop|reduced|fall) to 0 hp( (each|per|in) (day|shift|combat))?",
        when="at-zero",
        limit="1/fight",
    ),
    _when("(when|if) <it> (take damage from|damaged by) (melee|close) attack", when="hurt", if_=["melee"]),
    _when(
        "being that attack <it> while close|close (being|enemy) that attack <it>",
        when="attacked",
        if_=["attack", "within 5"],
        who="other",
    ),
    _when(
        f"{_ALL}(being|anyone|enemy|those) that (hit|damage) <it>( with attack)?",
        when="struck",
        if_=["attack"],
        who="other",
    ),
    _when("being that grapple <it>", when="struck", if_=["with grapple"], who="other"),
    _when("(when|if) <it> attacked", when="attacked", if_=["attack"]),
    _when("when <it> attacked or (as part of making|when it make) attack", when="attacked, attacks", if_=["attack"]),
    _when(
        "(when|if) (<it> )?(affected|targeted) by dispel( spell)?( or( other)? antimagic)?",
        when="struck",
        if_=["action dispel"],
    ),
    _when("(when|if) <it> (retreat|flee)", when="breaks"),
    _when("at start of (combat|fight)|when (combat|fight) (start|begin)", when="fight-start"),
    _when(
        "(when|if) (being|enemy|attacker) (hit|damage|strike|touch) <it>( (with|in) (melee|close)( attack)?)",
        when="struck",
        if_=["melee", "within 5"],
        who="other",
    ),
    _when("(being|target|enemy) (hit|damaged) by (it|self)( attack)?", when="hit", if_=["attack"], who="other"),
    _when("(when|if|after|each time) <it> (kill|slay) (being|enemy|target)", when="kill"),
    _when("(when|if|after|each time) <it> (reduce|drop) (being|enemy|target) to 0 hp", when="kill"),
    _when("(when|if|after) <it> (deal damage|damage (being|enemy|target))", when="hit", if_=["amount 1"]),
    _when("(when|if|after) <it> (hit|damaged) by crit", when="hurt", if_=["crit"]),
    _when(
        "(when|if|first time) <it> (drop|fall|reduced) (to or below|to|below) half( of)?( it)?( maximum)? hp"
        "( or (lower|less|below))?",
        when="hurt",
        if_=["bloodied"],
        limit="1/fight",
    ),
    _when("when (extra |other )?being die", when="death", of="anyone"),
    _when("(when|if) (it )?ally die", when="death", of="ally"),
    _when("(when|if) <it> fail morale( check)?", when="breaks"),
    _when("(when|if) <it> move", when="arrives"),
    _when("(when|if) (<it> )?hit (by|with) (melee|close) attack", when="struck", if_=["melee", "within 5"]),
    _when("(when|if) (<it> )?(hit by|struck by) attack", when="struck", if_=["attack"]),
    _when(
        f"{_ALL}(being|anyone|enemy|those|attacker) that (make (physical )?contact with|touch|hit|strike|damage) <it>"
        "( or (hit|touch|strike) it)?( (with|in) (melee|close)( attack| weapon)?)?( while close| within 5 ft)?",
        when="struck",
        if_=["melee", "within 5"],
        who="other",
    ),
    _when("(when|if) (<it> )?targeted (with|by) (magic|spell|cast)", when="attacked", if_=["cast"]),
    _when("(when|if) <it> hit( target| being)?( with attack)?", when="hit", if_=["attack"], who="other"),
    _when(
        f"{_CHARGE}(( it)?( melee)? attack(ing)?| hitting| hit)( target)?{_SAME_TURN}",
        if_=["moved {0}", "attack"],
        charge=True,
    ),
    _when(
        f"{_CHARGE}( it| (hit|hitting) (it|target|they) with( it)?)? <word>( attack)?{_SAME_TURN}",
        if_=["moved {0}", "action {1}"],
        charge=True,
    ),
)

_FACTS = (
    _fact("<size>( size)? or smaller( than <it>)?|no larger than <size>", "$ size-at-most {0}"),
    *(_fact(f"{size}( size)? or (larger|bigger)", f"not $ size-at-most {less}") for less, size in pairwise(SIZES)),
    _fact("small(?! or)", "$ size-at-most small"),
    _fact("(small or medium|medium or small)( size)?", "$ size-at-most medium"),
    _fact("not <kind>", "not $ kind {0}"),
    Phrase("FACT", "(if|while|that) (<they> )?non <kind>", if_=["not $ kind {0}"]),
    Phrase("FACT", "non <kind>(?= target| enemy| ally)", if_=["not $ kind {0}"]),
    Phrase("FACT", "(if|while) <they> <kind>", if_=["$ kind {0}"]),
    Phrase("FACT", "(against|to) <kind>( being| target)?", if_=["other kind {0}"]),
    Phrase("FACT", "(against|to) <size> or smaller (target|being|enemy)", if_=["other size-at-most {0}"]),
    Phrase(
        "FACT",
        "(against|to) (target|being|enemy) (that )?(at or below|below|at) half( they)? hp",
        if_=["other bloodied"],
    ),
    Phrase(
        "FACT",
        "(against|to) (target|being|enemy) (that )?(it have restrained|restrained by <it>)",
        if_=["other held-by-other"],
    ),
    Phrase("FACT", "(against|to) (flying|airborne) (target|being|enemy)", if_=["other flying"]),
    Phrase("FACT", "(against|to) (target|being|enemy) (that )?in water", if_=["other in-water"]),
    Phrase(
        "FACT",
        "(against|to) (target|being|enemy) that (have )?not (acted|taken turn)( yet)?",
        if_=["not other has-acted"],
    ),
    Phrase("FACT", "(against|to) (target|being|enemy) that cannot see <it>", if_=["not other sees"]),
    Phrase(
        "FACT",
        "if <it> (move|moved|flew)( at least)? <feet>( or more)?( in straight line| straight)?( toward target)?"
        " (this turn|that turn|on same turn|first|beforehand)",
        if_=["moved {0}"],
    ),
    Phrase("FACT", "with it <word>( attack)?", if_=["action {0}"]),
    _fact("(on|during|in) first round( of (combat|fight))?", "round-at-most 1"),
    _fact("(at full|have all( of)?( it| they)?) hp", "not $ wounded"),
    _fact("above half( it| they)?( maximum)? hp", "not $ bloodied"),
    _fact("(out of|not in)( direct)? sunlight", "not $ in-sunlight"),
    _fact("fleeing|retreating", "$ fleeing"),
    _fact("(can )?(see or hear|hear or see) <it>"),
    _fact("(can )?(see and hear|hear and see) <it>", "$ sees"),
    _fact("cannot see <it>", "not $ sees"),
    _fact("both hit( same target)?", "hits 2"),
    _fact("(it|self) size or smaller", "not other larger"),
    _fact("(have )?<n> (hd|level)( or level)? or (less|fewer|lower)", "$ level-at-most {0}"),
    _fact("(have )?<n> or (less|fewer) hp", "$ hp-at-most {0}"),
    _fact("(have )?<n> or more fatigue", "$ fatigue {0}"),
    _fact("living( being)?", "not $ kind undead/artificial"),
    _fact("not undead", "not $ kind undead"),
    _fact("(have|holding) (being|target|enemy) restrained|(grappling|restraining) (being|target)", "holding"),
    _fact("first time (seeing|that see) <it>( and| or)?", "$ sees"),
    _fact("first time (hearing|that hear) <it>( and| or)?"),
    _fact("(meet|look into) it (gaze|eye)", "$ sees"),
    _fact(
        "missing( at least)? half( of)?( it| they)? hp( or more)?|have half( it)? hp or (less|fewer|lower)",
        "$ bloodied",
    ),
    Phrase("FACT", "if self berserker", if_=["is berserk"]),
    Phrase("FACT", "(if|while) self <statuses>", if_=["is {0}"]),
    _fact("(larger|bigger) than <size>", "not $ size-at-most {0}"),
    _fact("smaller( than <it>)?", "other smaller"),
    _fact("(same size or smaller|not larger)( than <it>)?", "not other larger"),
    Phrase("FACT", "<they> already <statuses>", if_=["$ is {0}"]),
    Phrase("FACT", "(if|while|when) (<they> )?(already )?<statuses>", if_=["$ is {0}"]),
    Phrase("FACT", "unless (<they> )?<statuses>", if_=["not $ is {0}"]),
    Phrase("FACT", "(against|to) <statuses> (target|being|enemy)", if_=["other is {0}"]),
    Phrase("FACT", "(against|to) (target|being|enemy) (that )?<statuses>", if_=["other is {0}"]),
    Phrase("FACT", "(against|to) smaller (target|being|enemy)", if_=["other smaller"]),
    Phrase("FACT", "(against|to) (target|being|enemy) (that )?missing( any)? hp", if_=["other wounded"]),
    _fact("(fail|failed)( save)? by 5( or more)?", "failed-by-5"),
    _fact("(fail|failed)( save)? by 10( or more)?", "failed-by-10"),
    _fact("self second [a-z]+ to hit (it|they)( this turn)?|hit by both( [a-z]{4,})?", "hits 2"),
    _fact("both [a-z]+ hit( same target)?", "hits 2"),
    _fact(_SUN, "$ in-sunlight"),
    _fact("in (dark|darkness)", "$ in-darkness"),
    _fact("in (light|bright light)", "not $ in-darkness"),
    _fact("in water|submerged|underwater", "$ in-water"),
    _fact("(out of|not in) water|on land", "not $ in-water"),
    _fact("flying|in air|airborne", "$ flying"),
    _fact("on ground", "not $ flying", "not $ in-water"),
    _fact("can move(?! [a-z])", "$ can-move"),
    _fact("(at or below|at|below|under) half( it| they)?( maximum)? hp( or (lower|less|below))?", "$ bloodied"),
    _fact("missing( any)? hp", "$ wounded"),
    _fact("(within|in|out to) <feet>( (of|to) <it>)?", "within {0}"),
    _fact("<feet>( to)? <it>", "within {0}"),
    _fact("(further than|beyond) <feet>", "not within {0}"),
    _fact("(can )?(see|look at) <it>|in sight", "$ sees"),
    _fact("(can )?hear <it>"),
    _fact("alive|have at least 1 hp"),
    Phrase("FACT", "(if|while) (<it> )?deafened", if_=["$ has silenced"]),
    _fact("(in contact with|touching) ground", "not $ flying", "not $ in-water"),
    Phrase("FACT", "(if|when|while) (<they> )?(attack )?favored", if_=["favored"]),
    _fact(
        "(at least )?(1 of )?((it|self) )?ally (close to|within 5 ft of|adjacent to) (target|they)", "ally-beside-other"
    ),
    _fact("(remain|stay) still|motionless|(have )?not moved?( this turn)?", "not $ moved 1"),
    _fact("(drop|fall|reduced) (to|below) half( it)? hp( or (lower|less|below))?", "$ bloodied"),
    Phrase(
        "FACT",
        "if self (move|moved)( at least)? <feet>( or more)?( in straight line| straight)?( toward (it|target))?("
        " this turn)?",
        if_=["moved {0}"],
    ),
    Phrase("FACT", "(if|while) self (at or below|at|below) half( it)? hp( or (lower|less|below))?", if_=["bloodied"]),
    Phrase(
        "FACT",
        "against (target|being|enemy)( that)? (close to|within 5 ft of)( 1 of)? it ally",
        if_=["ally-beside-other"],
    ),
    _fact("(have to |need to )?breathe(?! (air|water|only|both|under))|can smell <it>", "not $ kind undead/artificial"),
    _fact("(share (space with <it>|it space)|(in|inside) it space|inside <it>)", IN_ITS_SPACE),
    _fact("(restrained|grappled) by <it>", "$ held-by-other"),
    _fact("((damaged|dealt|hit) )?(by|from) crit|crit", "crit"),
    _fact("((damaged|dealt) )?(by |from )?damage <it> weak to", "weak-to-it"),
    _fact("((damaged|dealt) )?(by|from) <types>( damage)?", "type {0}"),
    _fact("took damage it weak to (in last round|since it last turn)", "marked scorched", scorched="weak-to-it"),
    _fact(
        "took (damage from <types>|<types> damage) (in last round|since it last turn)",
        "marked scorched",
        scorched="type {0}",
    ),
    _fact(r"\( <n> / (day|shift|rest|scene) \)", limit="{0}/fight"),
    _fact("once (per|each) (day|shift|rest|scene|combat)|1 / (day|shift)", limit="1/fight"),
    *(
        _fact(
            f"roll d{sides} (on roll of|on) {least}( or (higher|more|above)| (to |or )?-?{sides})",
            chance=f"{sides - least + 1} in {sides}",
        )
        for sides in (4, 6, 8)
        for least in range(2, sides)
    ),
    *(_fact(f"roll d{sides} (on roll of|on) {sides}", chance=f"1 in {sides}") for sides in (4, 6, 8, 10, 12, 20)),
    _fact("once (per|each) turn", limit="1/turn"),
    _fact("once (per|each) round", limit="1/round"),
    _fact("roll d<n> (on roll of|on) 1", chance="1 in {0}"),
    _fact("roll d<n> (on roll of|on) 1 (to |or )?<n>( or lower)?", chance="{1} in {0}"),
)

_TIMES = (
    _lasting(r"(for )?cd<n>( round)?( after| afterward)?|for \( cd<n>( round)? \)", for_="Cd{0}"),
    _lasting("cd<n>( round)? damage( each round)?", for_="Cd{0}", bites=True),
    _lasting("cd<n> damage (each|per) minute", for_="fight", each_minute="d{0}"),
    _lasting("cd[0-9]+( damage)? (each|per) (hour|day|shift)", for_="fight"),
    _lasting("cd<n>( round)? <types>( damage)?", for_="Cd{0}", bites=True, type="{1}"),
    _lasting("(for )?<n> round", for_="{0} rounds"),
    _lasting("(for )?1 minute|for minute", for_="6 rounds"),
    _lasting(
        "(for )?(c?d?[0-9]+|[0-9]+d[0-9]+) (minute|hour|day|shift|scene)|permanent(ly)?|continual"
        "|until (cured|removed|dispelled)",
        for_="fight",
    ),
    _lasting("until( start of)? (it|they|self) next turn", for_="1 rounds"),
    _lasting("(until end of|through) (it|they|self) next turn", for_="next turn"),
    _lasting(r"for duration( \( focus \))?|\( focus \)", for_="focus"),
    _lasting("until (self|this [a-z]+) (die|killed)", ends="source-down"),
    _lasting(
        "(until )?(<they> )?(take damage|woken( up)?)|until (damaged|hurt|woken)( or (damaged|woken))?", ends="hurt"
    ),
    _lasting("until (<they> )?(escape|break free|freed)", for_="held"),
    _lasting("(for )?rest of (this |that )?turn|this turn", for_="this turn"),
    _lasting("until <they> (attack|act|take action|make attack)( or cast( spell)?)?", ends="acts"),
    _lasting("until (self|it)( or it ally)? (harm|damage|hurt) (it|they|target)|until harmed", ends="hurt"),
    _lasting(
        "(while|as long as) self (focus|focuse|maintain focus|keep focus)|until (it|self) (stop focusing|lose focus)",
        for_="focus",
    ),
    _lasting("(for )?rest of( this)? (combat|fight|scene|day|shift)|until end of (combat|fight|scene)", for_="fight"),
    _lasting("until( <they>)?( take| finish| complete)?( next)? (rest|breather)", for_="fight"),
    _lasting("until end of( this)? turn", for_="this turn"),
    _lasting(
        "until <they> pass( this)?( (endure|reflex|will))?( check| save)?( on (subsequent|later|they) turn)?( or)?",
        save_ends=True,
    ),
)

LEXICON = (*_JOINTS, *_SUBJECTS, *_TRIGGERS, *_FACTS, *_TIMES, *OUTCOMES, *ROLLS, *IDIOMS, *HARMLESS)
