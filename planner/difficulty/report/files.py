"""The files that `--report` and `--csv` name."""

import os
from collections.abc import Sequence
from pathlib import Path

from encounters.files.errors import refusal
from planner.outputs import ReportFile

_PAGE_OPENING = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>"""
"""How templates/base.html starts."""


def report_files(
    page: str | os.PathLike[str] | None, csv: str | os.PathLike[str] | None, header: Sequence[str]
) -> tuple[ReportFile | None, ReportFile | None]:
    """The page and the spreadsheet. Call it before the work: it raises InputError if either may not be written."""
    if page and csv and os.path.realpath(page) == os.path.realpath(csv):
        raise refusal("the report and the CSV cannot share a file. Give each its own name", page)
    # A spreadsheet of ours may lack the last column, the cause.
    headers = tuple(",".join(columns) + "\n" for columns in (header, header[:-1]))
    files = ReportFile(Path(page), (_PAGE_OPENING,)) if page else None, ReportFile(Path(csv), headers) if csv else None
    for file in filter(None, files):
        file.check()
    return files
