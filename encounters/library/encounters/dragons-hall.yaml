# Level 5, a boss: a Huge flier whose breath winds up for a Turn, with pillars to hide behind.
name: The dragon's hall
ruleset: vagabond
built_in: [Dragon, Knight, Cultist]
scene: {ceiling: 25}
map:
  grid: |
    ##################
    #................#
    #...#.....#...::.#
    #.............::.#
    .................#
    .................#
    .................#
    #.............::.#
    #...#.....#...::.#
    #................#
    ##################
  exits: [A5, A6, A7]
groups:
  - name: Slayers
    side: heroes
    members:
      - {is: Fighter 5, id: isla, at: F5}
      - {is: Barbarian 5, id: hild, at: F7}
      - {is: Hunter 5, id: wren, at: C3}
      - {is: Luminary 5, id: edda, at: C7}
  - name: Hoard
    side: foes
    leader: dragon
    members:
      - {is: Dragon, id: dragon, at: M5}
      - {is: Knight, id: champion, at: L3}
      - {is: Cultist, id: cultist, at: L9}
turn: Hoard
