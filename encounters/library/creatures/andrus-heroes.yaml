# Andrus: six heroes of 9D.
ruleset: andrus
creatures:
  Tide Guard:
    lineage: sereindal
    body: 4
    speed: 3
    wit: 2
    talents: {strike: 4, athletics: 2, precision: 1, survival: 2, fortitude: 1}
    armor: light
    traits: [boarding-shield, crew-formation]
    actions:
      - {name: Boarding Axe, attack: melee, pool: body+strike, bonus: 1}
      - {name: Javelin, attack: ranged, pool: speed+precision, range: near}
  Highwatcher:
    lineage: aedyn
    body: 2
    speed: 4
    wit: 3
    talents: {precision: 4, strike: 2, acrobatics: 2, notice: 2}
    armor: light
    traits: [thermal-read]
    actions:
      - {name: Dive-Bow, attack: ranged, pool: speed+precision, bonus: 1}
      - {name: Spear, attack: melee, pool: speed+strike}
  Calri Scout:
    lineage: calri
    body: 2
    speed: 4
    wit: 3
    talents: {strike: 3, precision: 3, acrobatics: 3, stealth: 1}
    actions:
      - {name: Paired Knives, attack: melee, pool: speed+strike, bonus: 1}
      - {name: Darts, attack: ranged, pool: speed+precision, range: near}
  Marsh Wrestler:
    lineage: daza
    body: 5
    speed: 2
    wit: 2
    talents: {strike: 3, athletics: 3, fortitude: 2, endurance: 2}
    armor: light
    actions:
      - {name: War Club, attack: melee, pool: body+strike, bonus: 2}
  Reach Warden:
    lineage: kyne daas
    body: 3
    speed: 3
    wit: 3
    talents: {strike: 4, precision: 3, athletics: 2, acrobatics: 1, resolve: 1}
    armor: light
    actions:
      - {name: Glaive, attack: melee, pool: body+strike, bonus: 1}
      - {name: Crossbow, attack: ranged, pool: speed+precision, bonus: 1}
  Wavecaller:
    lineage: mirelen
    body: 2
    speed: 3
    wit: 4
    talents: {water: 4, navigation: 3, precision: 2, resolve: 2}
    traits: [practiced-channel]
    tradition: Elemental Water
    actions:
      - {name: Breaker, attack: cast, pool: wit+water}
      - {name: Undertow, attack: cast, pool: wit+water, power: bane, inflicts: slowed, range: near}
      - {name: Sling, attack: ranged, pool: speed+precision}
