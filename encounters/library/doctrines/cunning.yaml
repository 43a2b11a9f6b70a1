# Finishes what it starts, takes few risks, and covers nobody's retreat.
wounds: 1
kills: 1.5
skin: 1.5
withdraws_below: 20%
surrenders: true
rearguard: false
skirmishes: true
flanks: true
focuses: true
formations: [line, screen, guard, spread, rail defence]
plans: true
knows: roles
friendly_fire: false
