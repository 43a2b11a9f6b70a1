# Andrus: dense jungle. Shots have Disadvantage and the Aedyn is grounded, while Calri fly under the canopy.
name: The green hush
ruleset: andrus
built_in: [Dusk Panther, Bough Sniper]
scene: {environment: dense-jungle}
map:
  legend: {c: canopy}
  grid: |
    cc#ccc::cc#c
    cccc..:.cccc
    c:....#...cc
    ........~..c
    cc.#...~~.:c
    ccc::c~~cc#c
    c#cccc~ccccc
groups:
  - name: Travellers
    side: heroes
    members:
      - {is: Reach Warden, id: warden, at: C3}
      - {is: Marsh Wrestler, id: wrestler, at: D4}
      - {is: Highwatcher, id: highwatcher, at: B4}
  - name: Hunters
    side: foes
    members:
      - {is: Dusk Panther, id: panther, count: 2, at: [K3, J4]}
      - {is: Bough Sniper, id: sniper, count: 2, at: [I2+15, J6+15]}
