# Level 2, on open ground: a fast pack that flanks and trips, and is chased when it breaks.
name: Wolves at the fold
ruleset: vagabond
built_in: [Dire Wolf, Wolf]
rules: {chase: true}
map:
  grid: |
    ..::............::
    ..::.........#...:
    .......###........
    .......#..........
    ..................
    ...........#......
    .::......###....::
    .::.............::
    ..................
    .....#......::....
groups:
  - name: Drovers
    side: heroes
    members:
      - {is: Vanguard 2, id: brann, at: K4}
      - {is: Hunter 2, id: wren, at: I4}
      - {is: Druid 2, id: moss, at: J5}
  - name: Pack
    side: foes
    doctrine: pack
    leader: alpha
    members:
      - {is: Dire Wolf, id: alpha, at: Q4}
      - {is: Dire Wolf, id: mate, at: D5}
      - {is: Wolf, id: wolf, count: 4, at: [P2, O9, B4, B9]}
turn: Pack
