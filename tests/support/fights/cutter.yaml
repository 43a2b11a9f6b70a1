# Boarders make for the helm, and the crew holds out for the watch below.
name: The cutter
ruleset: andrus
map:
  legend: {d: deck}
  grid: |
    dddddddddddd
    dddddddddddd
    dddddddddddd
creatures:
  Hand: {body: 3, speed: 2, wit: 2, health: 12, actions: [{name: Pin, attack: melee, pool: body+strike}]}
  Raider: {body: 3, speed: 3, wit: 1, health: 14, actions: [{name: Axe, attack: melee, pool: body+strike}]}
groups:
  - name: Crew
    side: heroes
    objective: delay 6
    members:
      - {is: Hand, id: mate, at: K2}
      - {is: Hand, id: cook, at: H1}
      - {is: Hand, id: sleeper}
  - name: Raiders
    side: foes
    objective: take the ship
    members:
      - {is: Raider, id: raider, count: 2, at: [A1, A3]}
triggers:
  - {when: first death in Crew, enter: sleeper, at: K2}
