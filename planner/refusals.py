"""Refusing an argument, or a file as a whole."""

import os

from encounters.files.errors import InputError, Problem


def refusal(cause: str, file: str | os.PathLike[str] = "") -> InputError:
    return InputError([Problem(os.fspath(file), None, cause)])
