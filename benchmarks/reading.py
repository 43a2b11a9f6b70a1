"""Time the prose grammar and the stat-block reader by the length of their input, on plain and on awkward text.

Usage: python benchmarks/reading.py [--kilobytes 32 256 2048] [--only WORD]

`growth` is the exponent between the two longest inputs: 1 is linear, and 2 quadratic.
"""

import argparse
import math
import time
from collections.abc import Callable
from contextlib import suppress

from encounters.files.errors import InputError
from encounters.files.importers.foundry.creature import read_actor
from encounters.files.importers.text.reader import read_pasted

VAGABOND = "Silt Heron TL 1.5\nMedium Beast\nHD: 3 (13 HP) Speed: 30' Armor: 1\nActions\nBeak [Melee Attack]: 3 (d6)\n"
ANDRUS = "SILT HERON (Minion)\nAttributes - Body: 2D - Speed: 3D - Wit: 1D\n"
FILLERS = {
    "prose": "It wades in the shallows, and its Target is Prone if it fails. ",
    "one word": "a",
    "capitals": "Ash ",
    "digits": "1",
    "spaces": " ",
    "blank lines": "\n",
    "short lines": "Ash\n",
    "hyphens": "ash-\n",
    "open brackets": "([",
    "closed brackets": "(a)",
    "colons": "A:",
    "entries": "Peck [Melee Attack]: 2 (d4) and Prone\n",
    "labels": "Immune: Fire ",
    "recipe": "1xBeak or ",
    "tables": "Name | HD | Armor\n",
    "Markdown": "**_[a](",
    "markup": "<a @a[&#",
    "accents": "\u0301\u0323",
}


def actor(field: str) -> Callable[[str], object]:
    def read(text: str) -> object:
        if field == "ability":
            system = {"abilities": [{"name": "Wader", "description": text}]}
        elif field == "combo":
            system = {"actions": [{"name": "Combo", "extraInfo": text}, {"name": "Beak", "rollDamage": "d6"}]}
        else:
            system = {"actions": [{"name": "Beak", "rollDamage": "d6", field: text}, {"extraInfo": "2xBeak"}]}
        return read_actor({"name": "Silt Heron", "system": {"hd": 3, **system}})

    return read


READERS: dict[str, Callable[[str], object]] = {
    "paste, no block": lambda text: read_pasted(text, "paste"),
    "paste, figures": lambda text: read_pasted(VAGABOND.partition("Actions")[0] + text, "paste"),
    "paste, entries": lambda text: read_pasted(VAGABOND + text, "paste"),
    "paste, Andrus top": lambda text: read_pasted(ANDRUS + "Talents - " + text, "paste"),
    "paste, Andrus attacks": lambda text: read_pasted(ANDRUS + "Attacks - Beak: " + text, "paste"),
    **{f"grammar, {field}": actor(field) for field in ("ability", "combo", "name", "note", "extraInfo")},
}


def seconds(read: Callable[[str], object], filler: str, kilobytes: int) -> float:
    text = filler * ((kilobytes * 1024 - len(VAGABOND)) // len(filler.encode()))
    start = time.process_time()
    with suppress(InputError):
        read(text)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kilobytes", type=int, nargs="+", default=[32, 256, 2048])
    parser.add_argument("--only", default="", help="only the cases with this in their name")
    options = parser.parse_args()
    sizes = sorted(options.kilobytes)
    read_pasted(VAGABOND, "paste")
    print(f"{'':42}{''.join(f'{size:>7} KB' for size in sizes)}    growth")
    for reader, read in READERS.items():
        for kind, filler in FILLERS.items():
            if options.only in (case := f"{reader}: {kind}"):
                times = [seconds(read, filler, size) for size in sizes]
                is_telling = len(sizes) > 1 and times[-1] > 0.02 and times[-2] > 0
                growth = f"{math.log(times[-1] / times[-2], sizes[-1] / sizes[-2]):.1f}" if is_telling else "-"
                print(f"{case:42}{''.join(f'{one:8.3f} s' for one in times)}{growth:>10}", flush=True)


if __name__ == "__main__":
    main()
