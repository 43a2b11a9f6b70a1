# Level 3, with heights: fliers over a stepped cliff, and ogres that knock heroes off it.
name: The harpy stair
ruleset: vagabond
built_in: [Ogre, Harpy]
map:
  legend:
    a: {terrain: floor, height: 5}
    b: {terrain: floor, height: 10}
    c: {terrain: floor, height: 15}
    d: {terrain: floor, height: 20}
  grid: |
    ..........ddddd
    ...aabbccdddddd
    ...aabbccdddddd
    ..........ddddd
    .::.......ddd##
    .::....::.ddd##
    .......::......
    ...............
groups:
  - name: Climbers
    side: heroes
    members:
      - {is: Fighter 3, id: isla, at: H2}
      - {is: Gunslinger 3, id: flint, at: E2}
      - {is: Sorcerer 3, id: vesna, at: C3}
  - name: Eyrie
    side: foes
    members:
      - {is: Ogre, id: ogre, count: 3, at: [L1, L3, E7]}
      - {is: Harpy, id: harpy, count: 6, at: [I7+20, K8+20, O2, O4, B7+20, D8+20]}
turn: Eyrie
