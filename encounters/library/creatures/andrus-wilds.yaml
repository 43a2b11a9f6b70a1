# Andrus: beasts of the cliffs, the jungle and the sea.
ruleset: andrus
creatures:
  Razor Gull:
    tier: minion
    body: 1
    speed: 3
    wit: 0
    talents: {strike: 2, acrobatics: 2}
    traits: [flight]
    size: small
    actions:
      - {name: Peck, attack: melee, pool: speed+strike}
  Dusk Panther:
    tier: elite
    body: 4
    speed: 4
    wit: 1
    talents: {strike: 3, athletics: 2, stealth: 3}
    move: 40
    actions:
      - {name: Claw, attack: melee, pool: speed+strike, bonus: 2}
  Tusked Rooter:
    tier: standard
    body: 4
    speed: 2
    wit: 1
    talents: {strike: 2, fortitude: 2}
    actions:
      - {name: Gore, attack: melee, pool: body+strike, bonus: 1}
  Hull Crab:
    tier: elite
    body: 5
    speed: 2
    wit: 1
    talents: {strike: 3, athletics: 2, fortitude: 2}
    traits: [tidal-body, sea-legs]
    actions:
      - {name: Pincer, attack: melee, pool: body+strike, bonus: 2}
