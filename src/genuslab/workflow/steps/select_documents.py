from pathlib import Path

from genuslab.corpus.selection import copy_shard, select_documents


def run(
    tokenised: list[Path],
    shards: list[Path],
    selection: Path,
    years: list[tuple[int, int] | None],
    drop_duplicates: bool,
    max_documents: int | None,
    seed: int,
) -> None:
    """Looking for duplicate documents"""
    documents = select_documents(tokenised, years, drop_duplicates, max_documents, seed)
    for number, (source, target) in enumerate(zip(tokenised, shards, strict=True)):
        dropped = documents.loc[documents["shard"] == number, "dropped"]
        copy_shard(source, target, (dropped == "").to_numpy(bool))
    documents.to_parquet(selection)
