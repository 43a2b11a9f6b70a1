"""A rating as one self-contained web page, whose last printed sheet is the tactics card."""

from math import sqrt

from markupsafe import Markup

from encounters.maps.graph import Terrain
from planner.difficulty.batches import Arena, Match
from planner.difficulty.findings import Rating
from planner.difficulty.report import figures
from planner.difficulty.report.pages import render
from planner.difficulty.report.stories import story
from planner.difficulty.tactics.card import TURNS, Card, tactics_card
from planner.difficulty.verdicts import VERDICTS

_INTERPRETED_SLOWNESS = 15
_MOST_ORDERS = 12
_ORDER_LETTERS = 1500
"""The room on the card for the opening turn."""
_CARD_LETTERS = 2000
_CARD_POINTS = 9.5
"""That many letters fill the sheet in type of this size. A card with more is set smaller."""


def rating_page(rating: Rating, match: Match) -> str:
    """`match` is the rating's leading pairing."""
    arena = Arena(match)
    turns = TURNS if rating.compiled else TURNS // _INTERPRETED_SLOWNESS
    card = tactics_card(match, max(row.fights for row in rating.results), turns)
    numbers = {rating.bad_fight: "A bad fight", rating.typical_fight: "A typical fight"}
    orders = _orders_that_fit(card)
    top = (rating.fight, rating.sentence, card.opening.headline if card.opening else "", *card.at_sea)
    letters = sum(map(len, (*top, *card.placement, *orders, *card.targets, *card.spending, *card.fleeing)))
    return render(
        "rating.html",
        rating=rating,
        lead=rating.results[0],
        scale=VERDICTS,
        plots=_plots(rating, match, card),
        stores=list(dict.fromkeys(name for hero in rating.party for name in hero.spent)),
        stories=[(title, story(arena, number)) for number, title in reversed(numbers.items()) if number >= 0],
        card=card,
        orders=orders,
        card_points=round(_CARD_POINTS * min(sqrt(_CARD_LETTERS / letters), 1), 1),
        percent=figures.percent,
        fights=figures.fights,
        span=figures.span,
        points=figures.points,
    )


def _orders_that_fit(card: Card) -> list[str]:
    orders: list[str] = []
    for order in card.opening.orders[:_MOST_ORDERS] if card.opening else ():
        if orders and sum(map(len, orders)) + len(order.say) > _ORDER_LETTERS:
            break
        orders.append(order.say)
    return orders


def _plots(rating: Rating, match: Match, card: Card) -> dict[str, Markup]:
    from planner.difficulty.report import drawing, maps, plots  # matplotlib takes half a second to import.

    ground = match.encounter.ground
    with drawing.house_style():
        drawn = {"outcomes": plots.outcomes(rating)}
        if rating.lengths:
            drawn["lengths"] = plots.lengths(rating)
        if rating.party:
            drawn["risks"] = plots.risks(rating.party)
        if isinstance(ground, Terrain):
            drawn["placement"] = maps.placement(ground, card.position, card.opening)
            if rating.falls:
                drawn["falls"] = maps.falls_on_map(ground, card.position.board, rating.falls)
        elif rating.falls:
            drawn["falls"] = plots.falls_by_spot(rating.falls)
    return drawn
