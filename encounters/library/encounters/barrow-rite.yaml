# Level 4, two Groups of foes: the living check Morale and heal, while the dead fight on and are summoned.
name: The barrow rite
ruleset: vagabond
built_in: [Wight, Ghoul, Zombie, Necromancer, Cult Priest, Cultist]
scene: {ceiling: 10}
map:
  grid: |
    ###############
    #....#........#
    #....#..#..#..#
    ..............#
    ...........::..
    #....#..#..#..#
    #....#........#
    ###############
  exits: [A4, A5, O5]
groups:
  - name: Wardens
    side: heroes
    members:
      - {is: Revelator 4, id: aldous, at: E4}
      - {is: Magus 4, id: teo, at: E5}
      - {is: Dancer 4, id: fen, at: B4}
  - name: The Dead
    side: foes
    members:
      - {is: Wight, id: wight, count: 4, at: [J4, J5, J2, J7]}
      - {is: Ghoul, id: ghoul, count: 2, at: [H2, H7]}
      - {is: Zombie, id: zombie, count: 2, at: [H4, H5]}
  - name: Cult
    side: foes
    leader: necromancer
    objective: delay 12
    members:
      - {is: Necromancer, id: necromancer, at: N4}
      - {is: Cult Priest, id: priest, at: N6}
      - {is: Cultist, id: cultist, count: 2, at: [K3, K6]}
triggers:
  - {when: necromancer at half HP, doctrine: {Cult: zealot}, say: The chant rises to a scream.}
turn: The Dead
