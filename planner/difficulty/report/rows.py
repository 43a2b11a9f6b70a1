"""A rating's pairings as a spreadsheet."""

from planner.difficulty.findings import Rating
from planner.difficulty.report.spreadsheet import csv_text

HEADER = (
    "fight", "heroes", "foes", "fights", "heroes_win", "heroes_win_low", "heroes_win_high", "foes_win", "draw",
    "someone_dies", "someone_dies_low", "someone_dies_high", "hero_deaths", "rounds", "verdict", "is_settled", "cause",
)  # fmt: skip


def rating_csv(rating: Rating) -> str:
    rows = []
    for row in rating.results:
        shares = (row.heroes_win, *row.interval, row.foes_win, row.draw, row.someone_dies, *row.death_interval)
        figures = [round(figure, 4) for figure in (*shares, row.hero_deaths, row.rounds)]
        rows.append([rating.fight, row.heroes, row.foes, row.fights, *figures, row.verdict, row.is_settled, row.cause])
    return csv_text(HEADER, rows)
