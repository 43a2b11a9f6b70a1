# Andrus: a boarding on two deck plans, with holds and rigging, locked Boarding Shields, and a crew that fights by squad.
name: Boarding the Red Sail
ruleset: andrus
built_in: [Corsair Captain, Fleet Marine, Topman, Deckhand]
ships:
  range: alongside
  heroes: {name: Heron, class: supply-boat, crew: 0}
  foes: {name: Red Sail, class: merchant-caravel, crew: 3}
groups:
  - name: Boarders
    side: heroes
    members:
      - {is: Tide Guard, id: guard, count: 2}
      - {is: Marsh Wrestler, id: wrestler}
  - name: Smugglers
    side: foes
    leader: captain
    members:
      - {is: Corsair Captain, id: captain}
      - {is: Fleet Marine, id: deserter, count: 2}
      - {is: Topman, id: topman, at: I8+15}
