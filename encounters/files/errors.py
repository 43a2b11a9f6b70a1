"""Bad input: where it is, what is wrong, and how to mend it."""

import os
from collections.abc import Iterable
from dataclasses import dataclass

MAX_SHOWN = 30


@dataclass(frozen=True)
class Problem:
    file: str
    """Empty when the fault is in an argument."""
    line: int | None
    """None when the fault is the file's as a whole."""
    cause: str
    """It ends with the likely spelling, where there is one."""

    def __str__(self) -> str:
        where = self.file if self.line is None else f"{self.file}, line {self.line}"
        return printable(f"{where}: {self.cause}" if where else self.cause)


class InputError(ValueError):
    """Everything that is wrong with an input, a line for each problem."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:MAX_SHOWN]]
        if len(self.problems) > MAX_SHOWN:
            lines.append(f"...and {len(self.problems) - MAX_SHOWN} more")
        return "\n".join(lines)


def refusal(cause: str, file: str | os.PathLike[str] = "", line: int | None = None) -> InputError:
    """An error with one problem."""
    return InputError([Problem(os.fspath(file), line, cause)])


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that it cannot drive a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
