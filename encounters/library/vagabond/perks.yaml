# The perks: those that are played, those that bear on a fight and are not, and those that have no bearing on one.

Akimbo Trigger:
  knacks: [nimble-skip]
  traits: [{when: attacking, if: [ranged, within 5], do: favor}]
Ambusher:
  traits: [{when: attacking, if: [attack, not other has-acted], do: favor}]
Assured Healer:
  traits: [{when: healing, if: cast, do: explode 1}]
Bully:
  unmodelled: a held foe is not swung as a club
  traits: [{when: attacking, if: [with grapple/shove, other smaller], do: favor}]
Check Hook:
  traits:
    - {when: [moves, attacks], of: enemy, if: [within 5, other in-reach brawl], limit: 1/round, optional: true,
       do: attack brawl}
Combat Medic:
  actions:
    - {attack: other, heal: d6+$reason, range: close, needs: not other marked tended,
       worth: 0, riders: [{do: [cure sickened, {name: Tended, for: shift}]}]}
Deft Hands:
  adds: {skip_to_use: 1}
Duelist:
  knacks: [nimble-skip]
  traits:
    - {when: saving, if: [dodge, dual-wielding, within 5, not enemies-close 2, not ally-beside-other], do: favor}
Endless Stamina:
  knacks: [tireless]
Fallaway Reverse:
  traits: [{when: defended, if: [dodge, melee, crit], do: prone}]
Full Swing:
  traits: [{when: hit, if: [melee, passed-by-10, other size-at-most large], optional: true, do: push 5}]
Gish:
  casting: [gish]
Grim Harvest:
  traits: [{when: kill, if: [cast, not other kind artificial/undead], do: self drain}]
Guardian Angel:
  traits:
    - when: attacked
      of: ally
      if: [luck 1, actor in-reach]
      to: actor
      limit: 1/round
      optional: true
      do:
        - self luck -1
        - attack
        - {if: landed, do: {name: Foiled, for: this turn}}
        - if: landed
          to: target
          do:
            name: Guarded
            for: this turn
            traits: [{name: Guardian Angel, when: saving, if: other marked foiled, do: favor}]
Heavy Arms:
  traits: [{when: attacking, if: with two-handed, do: explode 1}]
Infravision:
  knacks: [darksight]
Interceptor:
  traits:
    - {when: moves, of: enemy, if: [within 5, other leaving, other in-reach], limit: 1/round, optional: true, do: attack}
Limit Break:
  traits: [{when: hurt, if: [bloodied, not is fatigued], limit: 1/fight, do: self extra-action}]
Marksmanship:
  adds: {ranged_die: 1}
Metamagic:
  stacks: true
  adds: {mana_cap: 1}
Mithridatism:
  traits:
    - {when: saving, if: against sickened, do: favor}
    - {when: targeted, if: type poison, do: per-die -2}
Panache:
  traits:
    - {when: hit, if: [attack, within 5], to: self, text: Favor on its next Block or Dodge,
       do: {name: Panache, ends: used, traits: [{name: Panache, when: saving, if: attack, do: favor}]}}
Patience:
  traits:
    - {when: aids, if: action hold, to: self, text: Favor on its next Block,
       do: {name: Patience, ends: used, traits: [{name: Patience, when: saving, if: block, do: favor}]}}
Peerless Athlete:
  unmodelled: Rush and Jump are not one Action
  traits: [{when: turn-start, if: [is prone, not is incapacitated], do: self cure prone}]
Perfect Parry:
  traits: [{when: defended, if: [block, crit], do: {status: vulnerable, for: next turn}}]
Protector:
  traits:
    - {when: undefended, of: ally, if: [actor within 5, not is incapacitated], text: it tries to Block for its Ally,
       do: [check $endure, {if: landed, do: negate}]}
Provoker:
  actions:
    - attack: other
      worth: 0.3
      riders: [{do: {name: Provoked, traits: [{name: Provoker, when: forcing, if: attack, do: hinder}]}}]
Rally:
  actions:
    - {attack: other, at: self, recharge: 1/Day, rare: true,
       riders: [{to: ally, range: any, do: [luck +1, cure charmed/frightened]}]}
Second Wind:
  actions: [{attack: other, at: self, heal: d6+$might, recharge: 1/Scene, or_skip: true}]
Secret of Mana:
  stacks: true
  adds: {mana: $level}
Sentinel:
  traits:
    - {when: hit, if: melee, do: {name: Pinned, for: this turn, traits: [{when: always, do: speed-at-most 0}]}}
Shapechanger:
  casting: [primal]
Sharpshooter:
  actions:
    - attack: other
      at: self
      cost: move
      worth: 0.03
      riders:
        - do: {name: Sharpshooter, for: this turn, traits: [{name: Sharpshooter, when: attacking, if: ranged, do: crit-sooner 1}]}
Situational Awareness:
  knacks: [watchful]
  traits: [{when: targeted, do: unflanked}]
Sixth Sense:
  knacks: [blindsight]
Skirmisher:
  wearing: [none, light]
  adds: {speed: 5}
Spin-to-Win:
  knacks: [wide-cleave]
Steady Aim:
  traits:
    - {when: attacking, if: [ranged, with weapon, sees], do: bar-hinder}
    - {when: attacking, if: [ranged, with weapon, not other moved 1], do: favor}
Strategist:
  traits: [{when: attacking, if: [attack, ally-beside-other], do: favor}]
Tough:
  stacks: true
  adds: {hp: $level}
Treads Lightly:
  knacks: [sure-footed]
Vehement Magic:
  traits: [{when: attacking, if: cast, do: explode 1}]
Wander the Wooded:
  knacks: [sure-footed]

Abjurer: {unmodelled: not played}
Animal Companion: {unmodelled: not played}
Athame: {unmodelled: not played}
Briar Healer: {unmodelled: not played}
Cardistry: {unmodelled: not played}
Cat-Like Reflexes: {unmodelled: not played}
Conjurer: {unmodelled: not played}
Drunken Master: {unmodelled: not played}
Familiar: {unmodelled: not played}
Harmonic Resonance: {unmodelled: not played}
Heightened Cognition: {unmodelled: not played}
Heightened Magnetism: {unmodelled: not played}
Ice Knife: {unmodelled: not played}
Infesting Burst: {unmodelled: not played}
Inspiring Presence: {unmodelled: not played}
Knife Juggler: {unmodelled: not played}
Mage Slayer: {unmodelled: not played}
Mesmer: {unmodelled: not played}
Moonlight Sonata: {unmodelled: not played}
Mounted Combatant: {unmodelled: not played}
Necromancer: {unmodelled: not played}
Owl-Blasted: {unmodelled: not played}
Poisoner: {unmodelled: not played}
Reanimator: {unmodelled: not played}
Sage: {unmodelled: not played}
Salbenist: {unmodelled: not played}
Snareroot Trapper: {unmodelled: not played}
Solar Flare: {unmodelled: not played}
Tactician: {unmodelled: not played}
Telepath: {unmodelled: not played}
Transvection: {unmodelled: not played}
Unfailing Guidance: {unmodelled: not played}
Ungarmax: {unmodelled: not played}
Vituperation: {unmodelled: not played}
Water Walker: {unmodelled: not played}
Witchsight: {unmodelled: not played}

Advancement:
Arcane Artisan:
Archaeologist:
Bookworm:
Botanical Mediciner:
Chicanery:
Diplomat:
Extrovert:
Heightened Intellect:
Impersonator:
Magical Secret:
Master Artisan:
Master Breaker:
Master Chef:
Medium:
New Training:
Pack Mule:
Padfoot:
Resourceful:
Scout:
Scrapper's Delight:
Silver Tongued:
Smooth Talker:
Storm Raiser:
Vigilance:
