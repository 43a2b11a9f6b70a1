"""What a creature is at home in, or is marked by, as flags in `Character.nature`."""

from typing import Final

REACH_COAT: Final = 1
SCAR_AWARENESS: Final = 2
REACH_BORN: Final = 4
WETLAND_BORN: Final = 8
JUNGLE_BORN: Final = 16
ECHO_TOUCHED: Final = 32
NON_CORPOREAL: Final = 64
MURIN_TOUCH: Final = 128
MINION: Final = 256
SURE_FOOTED: Final = 512
LEAPER: Final = 1024
"""Among fissures: its Athletics is better than its Speed Save."""

NATURE_TRAITS: Final = {
    "reach-coat": REACH_COAT,
    "scar-awareness": SCAR_AWARENESS,
    "wetland-born": WETLAND_BORN,
    "echo-touched": ECHO_TOUCHED,
    "non-corporeal": NON_CORPOREAL,
    "wraith": ECHO_TOUCHED | NON_CORPOREAL,
    "murin-touch": MURIN_TOUCH,
    "tide-guard": SURE_FOOTED,
}

NATURE_OF_LINEAGE: Final = {
    "kyne daas": REACH_COAT | SCAR_AWARENESS | REACH_BORN,
    "daza": WETLAND_BORN,
    "mirelen": WETLAND_BORN,
    "kasia": JUNGLE_BORN,
    "misa": JUNGLE_BORN,
}
