from pathlib import Path

from genuslab.corpus.selection import copy_shards, select_documents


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
    copy_shards(tokenised, shards, documents)
    documents.to_parquet(selection)
