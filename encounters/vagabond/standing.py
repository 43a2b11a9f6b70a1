"""Effects that hold for as long as their trait's provisos do."""

from typing import Final, final

from mypy_extensions import i64

from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.terms import STATUSES, names_of
from encounters.vagabond.traits import Effect

_TURNS_LOST: Final = {
    "vulnerable": 0.4, "berserk": 0.15, "blinded": 0.55, "burning": 0.0, "charmed": 0.3, "confused": 0.35,
    "dazed": 0.35, "fatigued": 0.05, "frightened": 0.35, "incapacitated": 1.1, "invisible": 0.5, "paralyzed": 1.1,
    "prone": 0.25, "restrained": 0.5, "sickened": 0.03, "suffocating": 0.03, "unconscious": 1.1,
}  # fmt: skip


def status_sway(statuses: i64) -> float:
    """The share of a Turn's output that the worst of some Statuses takes away."""
    return max([0.0, *(_TURNS_LOST[name] for name in names_of(STATUSES, statuses))])


@final
class Have(Effect):
    def stand(self, fight: Fight, owner: Being) -> None:
        owner.conditions |= self.value

    def sway(self) -> float:
        return status_sway(self.value)


@final
class Knack(Effect):
    def stand(self, fight: Fight, owner: Being) -> None:
        owner.knacks |= self.value

    def sway(self) -> float:
        return 0.2


@final
class Lack(Effect):
    def stand(self, fight: Fight, owner: Being) -> None:
        owner.knacks &= ~self.value

    def sway(self) -> float:
        return 0.2


@final
class Shrug(Effect):
    def stand(self, fight: Fight, owner: Being) -> None:
        owner.status_immune |= self.value

    def sway(self) -> float:
        return 0.05


@final
class Speed(Effect):
    def stand(self, fight: Fight, owner: Being) -> None:
        owner.speed_bonus += self.value

    def sway(self) -> float:
        return 0.01 * float(abs(self.value))


@final
class SpeedAtMost(Effect):
    def stand(self, fight: Fight, owner: Being) -> None:
        owner.speed_cap = min(owner.speed_cap, self.value)

    def sway(self) -> float:
        return 0.2


@final
class Attacks(Effect):
    def stand(self, fight: Fight, owner: Being) -> None:
        owner.attacks = max(owner.attacks, self.value)

    def sway(self) -> float:
        return float(self.value - 1)
