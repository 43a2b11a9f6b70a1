# Andrus: wreckers drop from a sea stack onto a trader that is passing under it.
name: Under Gull Rock
ruleset: andrus
scene: {sea: moderate}
map:
  legend:
    d: deck
    r: rail
    m: rigging
    o: {terrain: floor, height: 20}
  grid: |
    ~~~~~~~~~~~ooo
    ~~~~~~~~~~~~oo
    ~~rrrrrrrrr~~~
    ~rdddddddddr~~
    ~rddmdddmdddr~
    ~rdddddddddr~~
    ~~rrrrrrrrr~~~
    ~~~~rrrrr~~~~~
    ~~~~rdddr~~~~~
    ~~~~~~~~~~~~~~
creatures:
  Bosun:
    lineage: sereindal
    body: 4
    speed: 3
    wit: 2
    talents: {strike: 3, athletics: 2}
    health: 24
    armor: light
    traits: [shield]
    actions:
      - {name: Hanger, attack: melee, pool: body+strike}
  Harpooner:
    lineage: sereindal
    body: 3
    speed: 3
    wit: 3
    talents: {strike: 2, precision: 3}
    health: 23
    armor: light
    actions:
      - {name: Gaff, attack: melee, pool: body+strike}
      - {name: Harpoon, attack: ranged, pool: speed+precision, range: near}
  Pilot:
    lineage: calri
    body: 2
    speed: 4
    wit: 3
    talents: {strike: 1, precision: 2, acrobatics: 2}
    health: 22
    actions:
      - {name: Knife, attack: melee, pool: speed+strike}
      - {name: Sling, attack: ranged, pool: speed+precision, range: near}
  Cliff Harrier:
    lineage: aedyn
    body: 2
    speed: 4
    wit: 1
    talents: {strike: 3, precision: 1, acrobatics: 2}
    health: 14
    armor: light
    actions:
      - {name: Spear, attack: melee, pool: speed+strike}
      - {name: Darts, attack: ranged, pool: speed+precision, range: near}
  Wrecker:
    body: 3
    speed: 2
    wit: 1
    talents: {strike: 2, athletics: 1}
    health: 13
    armor: light
    actions:
      - {name: Boathook, attack: melee, pool: body+strike}
groups:
  - name: Traders
    side: heroes
    members:
      - {is: Bosun, id: bosun, at: G7}
      - {is: Harpooner, id: harpooner, at: H5}
      - {is: Pilot, id: pilot, at: D5}
  - name: Wreckers
    side: foes
    members:
      - {is: Cliff Harrier, id: harrier, count: 2, at: [K3+20, M2]}
      - {is: Wrecker, id: wrecker, count: 2, at: [F9, H9]}
