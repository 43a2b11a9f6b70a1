"""The result of `tune`, as text."""

from foemind.cli.terminal import columns, plain, show
from planner.difficulty.tuning.api import Figures, Tuning
from planner.text.english import count_of, percent, rounded_outward


def show_tuning(result: Tuning) -> None:
    def row(label: str, figures: Figures, words: str) -> tuple[str, ...]:
        shares = ((figures.heroes_win, figures.interval), (figures.death_risk, figures.death_interval))
        cells = (f"{percent(share, 0)} ({'-'.join(rounded_outward(ends))})" for share, ends in shares)
        notes = [words, figures.cause and f"Unknown: {figures.cause}"]
        return (label, *cells, percent(figures.draw, 0), f"{figures.rounds:.1f}", " ".join(filter(None, notes)))

    aim = f"{'heroes win' if result.measure == 'heroes_win' else 'a hero dies in'} {result.target * 100:g}%"
    rows: list[tuple[str, ...]] = [("", "Heroes win", "A hero dies", "Draw", "Rounds", "")]
    rows += [row("Before", result.before, "")] if result.before else []
    for number, one in enumerate(result.options, 1):
        words = ". ".join(one.changes or ["No change"]) + ("." if one.reached else ". Misses the target.")
        rows.append(row(f"Option {number}", one, words))
    notes = []
    if not any(one.reached for one in result.options):
        nearest = percent(getattr(result, result.measure))
        why = "The nearest has figures that cannot be trusted" if result.cause else f"The nearest is {nearest}"
        notes.append(plain(f"The target cannot be reached with the foes that may change. {why}.", "yellow"))
        notes += [plain(result.obstacle, "yellow")] if result.obstacle else []
    if result.out is not None:
        notes.append(plain(f"Wrote option {result.option} to {result.out}."))
    if result.out is None or len(result.options) > 1:
        again = "To write one, add --out FILE" if result.out is None else "For another, name a new file and add"
        notes.append(plain(f"{again} --seed {result.seed} --option N."))
    notes += [
        plain(f"Not played: {name}: {rule}", "yellow") for name, rules in result.unmodelled.items() for rule in rules
    ]
    show(
        plain(f"{result.fight}: aiming for {aim}, {result.heroes} heroes against {result.foes} foes", "bold"),
        columns((map(plain, one) for one in rows), "lllrrl"),
        *notes,
        plain(
            f"Each option was confirmed on {count_of(result.fights, 'fresh fight')}, with 95% intervals. "
            f"Seed {result.seed}.",
            "dim",
        ),
    )
