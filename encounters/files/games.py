"""The games that a file can name. Each is imported only when one does."""

from importlib import import_module

from encounters.files.game import Game

GAMES = ("vagabond", "andrus")


def game_named(name: str) -> Game:
    game: Game = import_module(f"encounters.files.{name}").GAME
    return game
