from pathlib import Path

from genuslab.config.context import Language, LatentWeighting
from genuslab.json_files import read_json
from genuslab.workbench.substitutes.space import Header, write_model
from genuslab.workbench.substitutes.training import train_spaces


def run(
    parsed: list[Path],
    pipeline: Path,
    model: Path,
    language: Language,
    weighting: LatentWeighting,
    seed: int,
) -> None:
    """Training the model of substitutes"""
    spaces, record = train_spaces(parsed, language, weighting, seed), read_json(pipeline)
    header = Header(
        language=language,
        pipeline=record["name"],
        pipeline_version=record["revision"],
        window=weighting.window,
        parts_of_speech=list(spaces),
    )
    write_model(model, header, spaces)
