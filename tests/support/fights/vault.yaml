# A theft against a guard, with reinforcements and a boss's second phase.
name: The vault
ruleset: vagabond
map:
  grid: |
    ....#.....
    ..........
    ....#.....
    ....#.....
  exits: [A1, J4]
creatures:
  Keeper:
    hp: 14
    actions:
      - {name: Staff, attack: melee, damage: d4}
      - {name: Frenzy, attack: melee, damage: d10}
  Hound: {hp: 4, speed: 40, actions: [{name: Bite, attack: melee, damage: d4}]}
groups:
  - name: Burglars
    side: heroes
    objective: seize I1 and escape by A1
    members:
      - {is: Fighter 1, id: ash, at: B2}
      - {is: Rogue 1, id: fen, at: A3}
  - name: Keepers
    side: foes
    objective: guard I1
    members:
      - {is: Keeper, id: keeper, at: H2}
      - {is: Hound, id: hound, count: 2, at: J4}
triggers:
  - {when: round 2, enter: hound, say: Claws rattle on the stair.}
  - {when: keeper at half HP, unlock: {keeper: Frenzy}, doctrine: {Keepers: zealot}}
