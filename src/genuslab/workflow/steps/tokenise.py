from pathlib import Path

from genuslab.config.context import Language
from genuslab.config.corpus import Reading
from genuslab.corpus.tokenising import write_shard
from genuslab.errors import UserError
from genuslab.workflow.models import model_folder


def run(
    files: list[Path],
    shard: Path,
    reading: Reading,
    share: tuple[int, int],
    language: Language,
    parse: bool,
    pipeline: Path | None = None,
    download: Path | None = None,
) -> None:
    """Tokenising"""
    if download and not files[0].is_file():
        raise UserError(f"{files[0]} is gone from the cache. Delete {download} to get it again.")
    folder = model_folder(pipeline) if pipeline else None
    write_shard(files, shard, folder, reading, share, language, parse)
