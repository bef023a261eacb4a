from pathlib import Path

from genuslab.corpus.tokenising import write_shard
from genuslab.workflow.models import model_folder


def run(files: list[Path], shard: Path, pipeline: Path | None = None) -> None:
    """Tokenising"""
    write_shard(files, shard, model_folder(pipeline) if pipeline else None)
