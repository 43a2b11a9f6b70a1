# Gangs up on the weak from safety, and runs early.
wounds: 1
kills: 1
skin: 3
withdraws_below: 35%
surrenders: true
rearguard: false
skirmishes: true
flanks: true
focuses: true
formations: [screen, spread]
plans: true
knows: plain
friendly_fire: false
