"""Opening a file, or each member of a zip or tar archive.

Archives are read in place: no name in one is ever used as a path.
"""

import io
import re
import stat
import tarfile
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from genuslab.errors import UserError
from genuslab.files.limits import check_expansion, check_members
from genuslab.files.text import READ_ERRORS, decompressed, naming, suffix_of

ZIP_START = b"PK\x03\x04"


class Member(NamedTuple):
    """A file within an archive, or a file on the disk, whose `name` is then empty."""

    name: str
    size: int
    open: Callable[[], IO[bytes]]
    """Opens it, which works until the next member is asked for."""
    is_link: bool


def is_archive(path: Path) -> bool:
    """Whether the name is that of a zip or tar archive."""
    return suffix_of(path) in (".zip", ".tar", ".tgz", ".tbz2", ".txz")


def members(path: Path) -> Iterator[Member]:
    """The files in the archive's own order, which in a tar is the only quick one.

    A file that is no archive is its own one member.
    """
    if not is_archive(path):
        with naming(path):
            size = path.stat().st_size
        yield Member("", size, lambda: path.open("rb"), False)
        return
    try:
        yield from _of_zip(path) if path.suffix.lower() == ".zip" else _of_tar(path)
    except READ_ERRORS as error:
        reason = str(error).splitlines()[0].rstrip(":")
        raise UserError(f"{path} cannot be read as an archive: {reason}. Get it again.") from None


def _of_zip(path: Path) -> Iterator[Member]:
    with zipfile.ZipFile(path) as archive:
        infos = archive.infolist()
        check_members(path, len(infos))
        # zipfile gives no more of a member than its stated size.
        check_expansion(path, path.stat().st_size, sum(info.file_size for info in infos))
        for info in sorted(infos, key=lambda info: info.filename):
            if not info.filename.endswith("/"):
                unzip = partial(_unzip, archive, info)
                is_link = stat.S_ISLNK(info.external_attr >> 16)
                yield Member(_name(_zip_name(info)), info.file_size, unzip, is_link)


def _zip_name(info: zipfile.ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so, and zipfile then reads them as DOS's."""
    with suppress(UnicodeError):
        return info.filename.encode("cp437").decode()
    return info.filename


def _unzip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    try:
        return archive.open(info)
    except RuntimeError:  # also for an unknown method of compression
        raise UserError(
            f"{archive.filename} has a password or a rare compression. Unpack it first."
        ) from None


def _of_tar(path: Path) -> Iterator[Member]:
    packed, unpacked = path.stat().st_size, 0
    with tarfile.open(path, encoding="utf-8", errors="replace") as archive:
        for count, info in enumerate(archive, start=1):
            unpacked += info.size
            check_members(path, count)
            check_expansion(path, packed, max(unpacked, archive.offset))
            if info.isfile() or info.issym() or info.islnk():
                extract = cast(Callable[[], IO[bytes]], partial(archive.extractfile, info))
                yield Member(_name(info.name), info.size, extract, not info.isfile())
        # tarfile takes a file that is cut off between two members for complete.
        archive.fileobj.seek(archive.offset)
        if archive.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise EOFError("it ends too early")
        # The compression's own checksum comes last.
        while archive.fileobj.read(2**20):
            check_expansion(path, packed, archive.fileobj.tell())


def _name(name: str) -> str:
    return unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./")


@contextmanager
def opened_alone(path: Path, own: str) -> Iterator[tuple[Any, bool]]:
    """Open one file's content as a stream that can peek, and say whether it was compressed.

    A zip archive gives its only member. One with a member named `own` is genuslab's,
    and stays whole.
    """
    with path.open("rb") as file, ExitStack() as opened:
        stream: Any = decompressed(file, path)
        if file.peek().startswith(ZIP_START):
            archive = opened.enter_context(zipfile.ZipFile(file))
            unpacked = sum(member.file_size for member in archive.infolist())
            check_expansion(path, path.stat().st_size, unpacked)
            names = [n for n in archive.namelist() if not re.search(r"/$|^__MACOSX/", n)]
            if len(names) == 1:
                stream = opened.enter_context(archive.open(names[0]))
            elif own in names:
                file.seek(0)
            else:
                raise ValueError(
                    f"it is an archive of {', '.join(names[:5])}, and genuslab did not write it. "
                    "Unpack the one that you want."
                )
        yield opened.enter_context(io.BufferedReader(stream, 2**20)), stream is not file
