from pathlib import Path

from genuslab.config.context import Language
from genuslab.corpus.tokenising import parse_shard
from genuslab.workflow.models import model_folder


def run(
    shard: Path, pipeline: Path, parsed: Path, language: Language, part: int, parts: int
) -> None:
    """Parsing"""
    parse_shard(shard, parsed, model_folder(pipeline), part, parts, language)
