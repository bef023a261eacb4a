from pathlib import Path

from genuslab.config.corpus import Download
from genuslab.corpus.downloads import fetch
from genuslab.json_files import write_json
from genuslab.progress import say


def run(record: Path, url: str, checksum: str | None, cache: Path) -> None:
    """Getting a corpus, unless it is in the cache"""
    say(url)
    found = fetch(Download(url=url, checksum=checksum), cache)
    origin = "config" if checksum else "first use"
    write_json({"url": url, "checksum": found, "checksum_from": origin}, record)
