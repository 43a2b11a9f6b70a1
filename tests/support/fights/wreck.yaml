# A deck in heavy seas, with rigging, water and fliers.
name: The wreck
ruleset: andrus
scene: {sea: heavy}
map:
  legend: {d: deck, r: rail, m: rigging}
  grid: |
    ~~~~~~~~~
    ~rddddmr~
    ~rd#dddr~
    ~rmddddr~
    ~~~~~~~~~
creatures:
  Warden:
    body: 4
    speed: 3
    wit: 2
    talents: {strike: 3, athletics: 2}
    health: 20
    armor: light
    traits: [shield]
    actions:
      - {name: Blade, attack: melee, pool: body+strike}
  Slinger:
    body: 2
    speed: 3
    wit: 3
    talents: {precision: 3}
    health: 14
    armor: none
    actions:
      - {name: Sling, attack: ranged, pool: speed+precision}
  Kite:
    lineage: aedyn
    body: 2
    speed: 3
    wit: 2
    talents: {strike: 2, precision: 1}
    health: 10
    armor: none
    actions:
      - {name: Talons, attack: melee, pool: speed+strike}
      - {name: Dart, attack: ranged, pool: speed+precision}
  Wrecker:
    body: 3
    speed: 2
    wit: 1
    talents: {strike: 2, athletics: 1}
    health: 12
    armor: light
    actions:
      - {name: Hook, attack: melee, pool: body+strike}
groups:
  - name: Party
    side: heroes
    members:
      - {is: Warden, id: warden, at: E3}
      - {is: Slinger, id: slinger, at: C2}
  - name: Wreckers
    side: foes
    members:
      - {is: Kite, id: kite, count: 2, at: [H1+20, H4]}
      - {is: Wrecker, id: wrecker, count: 2, at: [F3, H2]}
turn: wrecker-1
