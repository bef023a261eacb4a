"""Getting a corpus from its address into the cache."""

import hashlib
import tarfile
import zipfile
from pathlib import Path
from urllib.parse import unquote, urlsplit

from genuslab.config.corpus import Download
from genuslab.errors import UserError, users_mistake
from genuslab.files.archives import is_archive

SECONDS_OF_SILENCE = 60


def cached_path(download: Download, cache: Path) -> Path:
    """The name is the last in the address with an ending: Zenodo's go on with /content."""
    names = unquote(urlsplit(download.url).path).split("/")
    name = next((each for each in reversed(names) if "." in each.strip(".")), "download")
    return cache / "corpora" / hashlib.sha256(download.url.encode()).hexdigest()[:16] / name


def fetch(download: Download, cache: Path) -> str:
    """Make sure that the cache holds the file, and return its checksum.

    pooch writes to a temporary file, and renames it only when it is whole and fits the checksum.
    """
    import pooch

    pooch.get_logger().setLevel("WARNING")
    path = cached_path(download, cache)
    record = path.with_name(f"{path.name}.sha256")
    recorded = record.read_text("ascii").strip() if record.is_file() else None
    expected = download.checksum or recorded
    try:
        downloader = pooch.HTTPDownloader(timeout=SECONDS_OF_SILENCE, chunk_size=2**20)
        pooch.retrieve(download.url, expected, path.name, path.parent, downloader=downloader)
    except OSError as error:  # the errors of requests among them
        if users_mistake(error):
            raise
        raise UserError(
            f"{download.url} could not be downloaded: {error}. Check the address and the "
            f"network, or get the file yourself and save it as {path}."
        ) from None
    except ValueError:
        remedy = "correct the checksum" if download.checksum else f"delete {record}"
        raise UserError(
            f"{download.url} does not have the checksum {expected}, so it was not kept. Try "
            f"again. If its publisher has changed the file and you want the new one, {remedy}."
        ) from None
    if expected:
        return expected
    # Otherwise a page that asks for a login would be recorded as the corpus.
    if is_archive(path) and not (zipfile.is_zipfile(path) or tarfile.is_tarfile(path)):
        path.unlink()
        raise UserError(f"{download.url} gave no archive. Open it in a browser to see why.")
    checksum = f"sha256:{pooch.file_hash(str(path))}"
    record.write_text(f"{checksum}\n", "ascii")
    return checksum
