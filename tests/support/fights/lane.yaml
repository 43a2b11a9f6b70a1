# Small enough to work out by hand.
name: The lane
ruleset: vagabond
map:
  grid: |
    ..............
creatures:
  Ash:
    level: 1
    stats: {might: 5, dexterity: 4, awareness: 4, reason: 3, presence: 3, luck: 3}
    trained: [melee]
    armor: heavy
    weapons: [longsword]
  Cur:
    hp: 6
    armor: 0
    speed: 20
    actions:
      - {name: Bite, attack: melee, damage: d4}
groups:
  - name: Party
    side: heroes
    members:
      - {is: Ash, id: ash, at: A1, conditions: []}
  - name: Strays
    side: foes
    members:
      - {is: Cur, id: cur, at: E1}
turn: Strays
