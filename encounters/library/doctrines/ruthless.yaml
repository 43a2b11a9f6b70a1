# Plays for the most toll and the win, knows everything, and never withdraws early. Its other keys are the defaults.
withdraws_below: never
knows: roles
friendly_fire: true
