# Andrus: ship against ship. A trader runs for open water, and corsairs in a faster boat mean to board her.
name: The Petrel runs
ruleset: andrus
built_in: [Deckhand, Corsair Captain, Corsair]
scene: {sea: calm}
ships:
  range: far
  windward: foes
  heroes: {name: Petrel, class: merchant-caravel, aim: escape, helm: navigator, crew: 2}
  foes: {name: Shrike, class: river-skiff, aim: take, bolt-casters: 1, crew: {is: Corsair, count: 3}}
groups:
  - name: Traders
    side: heroes
    members:
      - {is: Tide Guard, id: mate}
      - {is: Wavecaller, id: navigator}
  - name: Corsairs
    side: foes
    leader: captain
    members:
      - {is: Corsair Captain, id: captain}
