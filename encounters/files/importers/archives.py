"""A zip archive, read in memory and never unpacked."""

import io
import stat
import zipfile
import zlib
from pathlib import PureWindowsPath

from encounters.files.errors import refusal
from encounters.files.fields import quote

_ENTRY_MARK = b"PK\x01\x02"
_ENCRYPTED = 1


class _RefusedError(Exception):
    pass


def unzip(origin: str, raw: bytes, suffixes: tuple[str, ...], max_bytes: int, max_files: int) -> dict[str, bytes]:
    """The files of some kinds, hidden ones apart, by name. Any fault anywhere in the archive raises InputError."""
    try:
        if len(raw) > max_bytes:
            raise _RefusedError(f"the archive is larger than the limit of {max_bytes >> 20} MB")
        if raw.count(_ENTRY_MARK) > max_files:  # Counted before zipfile makes an object for each.
            raise _RefusedError(f"the archive holds more than {max_files:,} files")
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            members = archive.infolist()
            _check(members, max_bytes)
            files = ((member, _inflate(archive, member)) for member in members)
            return {_name(member): data for member, data in files if _is_wanted(member, suffixes)}
    except _RefusedError as error:
        cause = str(error)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError):
        cause = "this is not a whole zip archive. Was it cut off? Download it again" if raw else "the file is empty"
    raise refusal(cause, origin)


def _check(members: list[zipfile.ZipInfo], max_bytes: int) -> None:
    if sum(member.file_size for member in members) > max_bytes:
        raise _RefusedError(f"the archive unpacks to more than the limit of {max_bytes >> 20} MB")
    for member in members:
        path = PureWindowsPath(member.filename)  # It knows both kinds of slash, and drives.
        if path.anchor or ".." in path.parts:
            raise _RefusedError(f"{quote(member.filename)} would unpack outside the archive's folder")
        if member.flag_bits & _ENCRYPTED:
            raise _RefusedError("the archive has a password. Unpack it, and name the folder")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # Only these inflate within a bound.
            raise _RefusedError("the archive is not compressed the usual way. Unpack it, and name the folder")


def _inflate(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as file:
        try:
            data = file.read(member.file_size + 1)
        except zipfile.BadZipFile:
            data = None
    if data is None or len(data) != member.file_size:
        raise _RefusedError(f"the archive is damaged: {quote(member.filename)} is not of its stated size and checksum")
    return data


def _name(member: zipfile.ZipInfo) -> str:
    return member.filename.replace("\\", "/").removeprefix("./")


def _is_wanted(member: zipfile.ZipInfo, suffixes: tuple[str, ...]) -> bool:
    name = _name(member)
    return name.lower().endswith(suffixes) and "/." not in f"/{name}" and not stat.S_ISLNK(member.external_attr >> 16)
