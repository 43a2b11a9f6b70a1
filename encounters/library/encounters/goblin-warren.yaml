# Level 1, in the dark: the goblins see, and the heroes have only their lantern-bearer's light.
name: The goblin warren
ruleset: vagabond
built_in: [Goblin Boss, Goblin, Goblin Archer]
scene: {light: dark}
map:
  grid: |
    ################
    ####....####...#
    ###..::...#....#
    ......::.......#
    ........#..::..#
    ###.....#..::...
    ####..###......#
    ####.........###
    ################
  exits: [A4, A5, P6]
creatures:
  Lantern Bearer:
    {hp: 6, hireling: true, zone: backline, knacks: [sheds-light], actions: [{name: Sling, attack: ranged, damage: d4}]}
groups:
  - name: Delvers
    side: heroes
    members:
      - {is: Fighter 1, id: orrin, at: E4}
      - {is: Rogue 1, id: sable, at: E5}
      - {is: Wizard 1, id: quill, at: C4}
      - {is: Luminary 1, id: edda, at: C5}
      - {is: Lantern Bearer, id: pip, at: D5}
  - name: Goblins
    side: foes
    doctrine: cunning
    leader: boss
    members:
      - {is: Goblin Boss, id: boss, at: M4}
      - {is: Goblin, id: goblin, count: 6, at: [K4, J5, K7, J8, K5, I8]}
      - {is: Goblin Archer, id: archer, count: 2, at: [O4, N3]}
turn: Goblins
