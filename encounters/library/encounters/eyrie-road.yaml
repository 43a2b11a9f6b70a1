# Andrus: cliffs. Lancers dive on a ledge above a drop, while archers on both sides keep to the air.
name: The eyrie road
ruleset: andrus
built_in: [Crag Lancer, Eyrie Archer]
scene: {environment: highland, light: sun}
map:
  legend:
    o: {terrain: floor, height: 20}
    v: chasm
  grid: |
    oooooooooooooo
    ooooo...oooooo
    ..oo......oo..
    ......:.......
    ...:......:...
    vv....vvv....v
    vvvvvvvvvvvvvv
  exits: [A4, A5, N4, N5]
groups:
  - name: Couriers
    side: heroes
    members:
      - {is: Highwatcher, id: highwatcher, at: C4+20}
      - {is: Reach Warden, id: warden, at: D4}
      - {is: Marsh Wrestler, id: wrestler, at: E4}
  - name: Eyrie
    side: foes
    doctrine: soldier
    members:
      - {is: Crag Lancer, id: lancer, count: 3, at: [J4+20, I2, K2]}
      - {is: Eyrie Archer, id: archer, count: 2, at: [L3+20, M5+20]}
