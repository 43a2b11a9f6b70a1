# Keeps formation, knows whom to kill first, and leaves in good order.
wounds: 1
kills: 1
skin: 1
withdraws_below: 10%
surrenders: true
rearguard: true
skirmishes: false
flanks: true
focuses: true
formations: all
plans: true
knows: roles
friendly_fire: false
