# Surrounds the weak and pulls them down together.
wounds: 1
kills: 1.5
skin: 1
withdraws_below: 15%
surrenders: false
rearguard: false
skirmishes: false
flanks: true
focuses: true
formations: []
plans: true
knows: plain
friendly_fire: false
