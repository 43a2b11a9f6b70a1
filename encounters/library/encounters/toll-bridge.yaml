# Level 2, a choke point: one hero holds the bridge, while dogs and cudgels come round by the ford under sling fire.
name: The toll bridge
ruleset: vagabond
map:
  grid: |
    ......~~~.......
    .##...~~~...::..
    .#....~~~...::..
    ......~~~.......
    .............##.
    ..............#.
    ......~~~.......
    ..::..:::.......
    ..::..~~~..#....
    ......~~~..#....
  exits: [P1, P10]
creatures:
  Toll Captain:
    hp: 22
    armor: 2
    speed: 25
    morale: 9
    actions:
      - {name: Cut and Bash, combo: [Falchion, Buckler]}
      - {name: Falchion, attack: melee, damage: d8}
      - {name: Buckler, attack: melee, damage: d4}
  Cudgeller:
    hp: 7
    armor: 1
    morale: 7
    actions:
      - {name: Cudgel, attack: melee, damage: d6}
  Yard Dog:
    hp: 5
    speed: 40
    morale: 6
    actions:
      - {name: Bite, attack: melee, damage: d6}
    traits:
      - {name: Harrier, when: attacking, if: ally-beside-other, do: expose}
  Slinger:
    hp: 4
    morale: 6
    zone: backline
    actions:
      - {name: Sling, attack: ranged, damage: d6}
  Hale:
    level: 2
    stats: {might: 6, dexterity: 4, awareness: 3, reason: 3, presence: 4, luck: 3}
    trained: [melee]
    armor: heavy
    weapons: [longsword, standard shield]
  Ysolde:
    level: 2
    stats: {might: 5, dexterity: 4, awareness: 4, reason: 3, presence: 4, luck: 4}
    trained: [melee]
    armor: medium
    weapons: [poleblade]
  Tam:
    level: 2
    stats: {might: 4, dexterity: 6, awareness: 4, reason: 3, presence: 3, luck: 4}
    trained: [finesse]
    armor: light
    weapons: [shortsword]
  Juniper:
    level: 2
    stats: {might: 3, dexterity: 4, awareness: 6, reason: 4, presence: 3, luck: 4}
    trained: [ranged]
    armor: light
    weapons: [crossbow]
groups:
  - name: Travellers
    side: heroes
    members:
      - {is: Hale, id: hale, at: H5}
      - {is: Ysolde, id: ysolde, at: F5}
      - {is: Tam, id: tam, at: F8}
      - {is: Juniper, id: juniper, at: C5}
  - name: Tollmen
    side: foes
    leader: captain
    members:
      - {is: Toll Captain, id: captain, at: L5}
      - {is: Cudgeller, id: cudgeller, count: 2, at: [K4, K6]}
      - {is: Yard Dog, id: dog, count: 2, at: [K7, K8]}
      - {is: Slinger, id: slinger, count: 2, at: [N2, M9]}
turn: Tollmen
