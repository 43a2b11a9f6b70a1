# The ancestries. What one leaves to the player (a Perk, a Training, a Stat, a Spell) is written in the Hero's block.

Draken:
  choices: [fire, acid, cold, shock]
  features:
    - {name: Scale, adds: {armor: 1}}
    - {name: Draconic Resilience, traits: [{when: targeted, if: type $choice, do: halve}]}
    - name: Breath Attack
      unmodelled: it is used once, and never again for Fatigue
      actions: [{area: cone, extent: 15, damage: 2d6!, type: $choice, difficulty: $endure_or_will, recharge: 1/Rest}]

Dwarf:
  features:
    - {name: Darksight, knacks: [darksight]}
    - {name: Tough, adds: {hp: $level}}
    - {name: Sturdy, traits: [{when: saving, if: against frightened/sickened/prone, do: favor}]}

Elf:

Goblin:
  features:
    - {name: Darksight, knacks: [darksight]}
    - {name: Nimble, adds: {speed: 5}, traits: [{when: saving, if: [save reflex, not is incapacitated], do: bar-hinder}]}
    - {name: Scavenger, traits: [{when: saving, if: [save endure, against sickened], do: favor}]}

Halfling:
  features:
    - {name: Nimble, adds: {speed: 5}, traits: [{when: saving, if: [save reflex, not is incapacitated], do: bar-hinder}]}
    - {name: Squat, knacks: [slippery]}
    - {name: Tricksy, adds: {luck: 1}}

Human:

Orc:
  features:
    - {name: Darksight, knacks: [darksight]}
    - name: Beefy
      traits:
        - {when: saving, if: [against restrained/prone, not cast], do: favor}
        - {when: attacking, if: with grapple/shove, do: favor}
        - {when: forcing, if: escaping, do: favor}
