# Level 3, in water: swimmers and grapplers that hold a hero while the rest close in.
name: The reed ford
ruleset: vagabond
built_in: [Crocodile, Giant Snake]
map:
  grid: |
    ...:~~~~~~~:....
    ..::~~~~~~~::...
    ...:~~~~~~~:..#.
    ....:..::.......
    .....::..:......
    ...:~~~~~~~:....
    .#.:~~~~~~~::...
    ...:~~~~~~~:....
groups:
  - name: Waders
    side: heroes
    members:
      - {is: Barbarian 3, id: hild, at: H4}
      - {is: Rogue 3, id: sable, at: F5}
      - {is: Bard 3, id: lark, at: D4}
      - {is: Witch 3, id: yew, at: C5}
  - name: River
    side: foes
    doctrine: beast
    members:
      - {is: Crocodile, id: crocodile, count: 3, at: [I1, H7, F1]}
      - {is: Giant Snake, id: snake, count: 3, at: [L2, E8, K6]}
turn: River
