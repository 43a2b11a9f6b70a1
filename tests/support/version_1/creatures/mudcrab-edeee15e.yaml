format: 1
ruleset: vagabond
creatures:
  Mud Crab:
    hp: 7
    armor: 2
    actions:
      - {name: Pinch, damage: d4}
