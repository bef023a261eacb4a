"""What a corpus consists of, for a look at it without the workflow."""

from dataclasses import dataclass
from pathlib import Path

from genuslab.config.corpus import Corpus, Download
from genuslab.corpus.downloads import cached_path
from genuslab.corpus.files import CorpusFile, find_files
from genuslab.corpus.reading import files_in, reason_to_skip_member


@dataclass(frozen=True)
class Inventory:
    files: list[CorpusFile]
    """Files and members of archives. Opening one may still show that it is to be skipped."""
    skipped: dict[CorpusFile, str]
    """With the reason."""
    not_downloaded: list[Download]


def inventory(corpus: Corpus, cache: Path) -> Inventory:
    """Downloads nothing, but lists what is in the cache. A tar archive is read through."""
    found = find_files((entry for entry in corpus.files if isinstance(entry, Path)), corpus)
    downloads = {e: cached_path(e, cache) for e in corpus.files if isinstance(e, Download)}
    skipped = {CorpusFile(path): reason for path, reason in found.skipped.items()}
    files = []
    for path in [*found.files, *filter(Path.is_file, downloads.values())]:
        for file in files_in(path):
            if file.member and (reason := reason_to_skip_member(file, corpus)):
                skipped[file] = reason
            else:
                files.append(file)
    return Inventory(files, skipped, [e for e, path in downloads.items() if not path.is_file()])
