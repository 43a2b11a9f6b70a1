# Walls, rough ground, water, a ledge, a big creature and fliers.
name: The bog
ruleset: vagabond
map:
  legend:
    l: {terrain: floor, height: 10}
  grid: |
    ..#....ll.
    ..#.::.ll.
    ....::....
    .~~.......
    .~~..##...
    ..........
creatures:
  Ash:
    level: 2
    stats: {might: 6, dexterity: 3, awareness: 4, reason: 3, presence: 3, luck: 3}
    trained: [melee]
    armor: heavy
    weapons: [longsword, standard shield]
  Fen:
    level: 2
    stats: {might: 4, dexterity: 5, awareness: 6, reason: 3, presence: 3, luck: 4}
    trained: [ranged]
    armor: light
    weapons: [shortbow, dagger]
  Mud Hulk:
    hp: 16
    armor: 1
    speed: 25
    size: large
    morale: 8
    zone: frontline
    actions:
      - {name: Slam, attack: melee, damage: d8}
      - {name: Clod, attack: ranged, damage: 2d4, recharge: Cd4}
  Gnat Drake:
    hp: 5
    armor: 0
    speed: 15
    fly: 40
    morale: 6
    actions:
      - {name: Nip, attack: melee, damage: d4}
  Hedge Witch:
    hp: 6
    armor: 0
    speed: 30
    morale: 7
    zone: backline
    actions:
      - {name: Hex, attack: cast, damage: d6, save: will}
groups:
  - name: Party
    side: heroes
    members:
      - {is: Ash, id: ash, at: B3}
      - {is: Fen, id: fen, at: A1}
  - name: Bog Folk
    side: foes
    members:
      - {is: Mud Hulk, id: hulk, at: H4}
      - {is: Gnat Drake, id: drake, count: 2, at: [G1+10, J6]}
      - {is: Hedge Witch, id: witch, at: I1}
