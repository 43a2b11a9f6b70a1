"""Reading a part of an encounter file or a sweep file."""

from encounters.files.document import Part


def entries(part: Part) -> list[Part]:
    """One value stands for a list of one."""
    if isinstance(part.value, list):
        return [part[index] for index in range(len(part.value))]
    return [] if part.value is None else [part]
