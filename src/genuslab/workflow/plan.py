"""What the rule files need to know of a run: its studies, its corpora and their files."""

import hashlib
from pathlib import Path
from typing import Any

from genuslab.config.corpus import Download
from genuslab.studies.mentions import Study as MentionsStudy
from genuslab.studies.registry import Config
from genuslab.workflow.corpora import Batch, plan_corpora
from genuslab.workflow.user_files import UserFiles


class Plan:
    """A plan checks the user's files as it is made, so that a mistake shows before any job."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.results = Path("results", config.name)
        self.work = self.results / "work"
        self.report = self.results / "report.html"
        self.report_draft = self.work / "report"
        self.labelled_documents = self.work / "modern" / "labelled-documents.json"
        self.lock = self.work / "lock"
        self.cluster_mark = self.work / "ran-on-cluster"
        self.studies = config.running()
        files = [path for study in self.studies.values() for path in study.user_files()]
        self.corpora = plan_corpora(config, self.work)
        self.batches = {name: corpus.batches for name, corpus in self.corpora.items()}
        files += [path for corpus in self.corpora.values() for path in corpus.user_files]
        self.user_files = UserFiles(files, self.work)

    @property
    def sheets(self) -> list[Path]:
        """These files hold the labels by people that the run uses."""
        mentions = self.studies.get("mentions")
        return mentions.sheets if isinstance(mentions, MentionsStudy) else []

    def vectors(self, model: str) -> Path:
        """Return the file of a model that is trained on the modern corpus."""
        return self.results / "vectors" / f"{model}.npz"

    def history(self) -> Path:
        """Return a file that is as old as Snakemake's record of this run.

        Without that record (`.snakemake` deleted, results moved) Snakemake would take any
        output for current. The first rules depend on this file, and so all runs again.
        """
        path = Path(".snakemake", "genuslab", self.config.name)
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
        return path

    def shards(self, corpus: str) -> list[Path]:
        return [self.work / corpus / f"shard-{n}" for n in range(len(self.batches.get(corpus, [])))]

    def tokenised(self, corpus: str) -> list[Path]:
        """Return the shards as they are before any document is dropped."""
        return [shard.parent / "tokenised" / shard.name for shard in self.shards(corpus)]

    def batch(self, wildcards: Any) -> Batch:
        return self.batches[wildcards.corpus][int(wildcards.shard)]

    def download(self, wildcards: Any) -> Download:
        return self.corpora[wildcards.corpus].downloads[int(wildcards.part)]

    def download_records(self, corpus: str, batch: Batch | None = None) -> list[Path]:
        """Return the records of all downloads of a corpus, or of the one that a batch reads."""
        return [
            self.work / corpus / f"download-{number}.json"
            for number, download in enumerate(self.corpora[corpus].downloads)
            if batch is None or batch.download == download
        ]

    def is_parsed(self, corpus: str) -> bool:
        studies = self.studies.values()
        return any(model.parse for study in studies for model in study.word_models(corpus))

    def is_tagged(self, corpus: str) -> bool:
        return any(study.needs_tags(corpus) for study in self.studies.values())

    @property
    def shards_stamp(self) -> str:
        return hashlib.sha256(repr(self.batches).encode()).hexdigest()
