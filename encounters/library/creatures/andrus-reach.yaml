# Andrus: what lives, or goes on moving, in the Blasted Reach.
ruleset: andrus
creatures:
  Cinder Shade:
    tier: minion
    body: 1
    speed: 2
    wit: 1
    talents: {strike: 3}
    traits: [wraith]
    actions:
      - {name: Cold Grasp, attack: melee, pool: speed+strike, bonus: 1}
  Ash Hound:
    tier: standard
    body: 3
    speed: 3
    wit: 1
    talents: {strike: 2, athletics: 2, acrobatics: 1}
    traits: [echo-touched]
    move: 40
    actions:
      - {name: Bite, attack: melee, pool: speed+strike, bonus: 1}
  Gate Hulk:
    tier: champion
    body: 6
    speed: 2
    wit: 3
    talents: {strike: 2, athletics: 2, fortitude: 3}
    traits: [echo-touched, murin-touch]
    size: large
    actions:
      - {name: Slam, attack: melee, pool: body+strike, bonus: 1}
  Reach Scavenger:
    lineage: kyne daas
    tier: standard
    body: 2
    speed: 3
    wit: 2
    talents: {precision: 3, strike: 2, athletics: 2}
    armor: light
    actions:
      - {name: Crossbow, attack: ranged, pool: speed+precision}
      - {name: Pick, attack: melee, pool: speed+strike}
