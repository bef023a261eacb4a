"""What the rule files need to know of a run: its files and its jobs."""

import hashlib
import math
from pathlib import Path
from typing import Any

from genuslab.annotation.labels import label_files, with_documents
from genuslab.config.corpus import Download
from genuslab.config.models import MODELS, Model
from genuslab.config.settings import Config
from genuslab.corpus.periods import pair_folder
from genuslab.workflow.corpora import Batch, plan_corpora
from genuslab.workflow.user_files import UserFiles, checked_files

# How work is split follows from the config alone, never from the cores: batches change the last
# digits of a neural model's output.
LABELLING_JOBS = 4
MENTIONS_IN_ENCODING_JOB = 1000


class Plan:
    """Checks the user's files as it is made, so that a mistake shows before any job starts."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.results = Path("results", config.name)
        self.work = self.results / "work"
        self.report = self.results / "report.html"
        self.latent_model = self.results / "substitutes.npz"
        self.lock = self.work / "lock"
        self.cluster_mark = self.work / "ran-on-cluster"
        self.studies = config.active_studies
        self.encoding_jobs = max(2, math.ceil(config.bert.max_mentions / MENTIONS_IN_ENCODING_JOB))

        files = list(checked_files(config))
        labels = config.labels if config.has_mentions else None
        self.label_files = label_files(labels.files) if labels else []
        self.corpora = plan_corpora(config, self.work)
        self.batches = {name: corpus.batches for name, corpus in self.corpora.items()}
        self.substitutes_corpus = "substitutes" if "substitutes" in self.corpora else "modern"
        files += with_documents(self.label_files)
        files += [path for corpus in self.corpora.values() for path in corpus.user_files]
        self.user_files = UserFiles(files, self.work)

        self.labelling_jobs = 1 if self._is_small("modern") else LABELLING_JOBS
        self.shuffle_groups = self._groups(config.change.shuffles)

    def seed_groups(self, model: str) -> list[list[int]]:
        return self._groups(self.config.change.seeds if self.config.model(model).by_chance else 1)

    def period_models(self, model: str, periods: list[str]) -> list[Path]:
        parts = range(len(self.seed_groups(model)))
        return [self.work / model / period / f"part-{n}" for period in periods for n in parts]

    def shuffled_models(self, model: str) -> list[Path]:
        return [
            self.work / model / pair_folder(*pair) / f"part-{part}"
            for pair in self.config.change.shuffled_pairs
            for part in range(len(self.shuffle_groups))
        ]

    def vectors(self, model: str) -> Path:
        """Of the modern corpus."""
        return self.results / "vectors" / f"{model}.npz"

    @property
    def kept_models(self) -> list[Path]:
        """Those that a run makes for their own sake."""
        files = list(map(self.vectors, self.workbench_models))
        return files + [self.latent_model] * bool(self.config.substitutes)

    def left_over(self) -> list[Path]:
        current = self.kept_models
        if "instance_vectors" in self.studies and not self.config.instance_vectors.pretrained:
            current.append(self.vectors(self.config.instance_vectors.model))
        files = [*map(self.vectors, MODELS), self.latent_model]
        return [path for path in files if path.exists() and path not in current]

    def _groups(self, models: int) -> list[list[int]]:
        """A job for each model, unless the corpus is so small that starting one takes longer."""
        numbers = list(range(1, models + 1))
        return [numbers] if self._is_small("historical") else [[n] for n in numbers]

    def _is_small(self, corpus: str) -> bool:
        return corpus not in self.corpora or self.corpora[corpus].is_small

    @property
    def workbench_models(self) -> list[str]:
        return self.config.workbench.models if self.config.workbench else []

    @property
    def senses(self) -> list[str]:
        """The steps that cluster senses. Instance vectors are at hand only with their study."""
        by_bert = self.config.senses.vectors == "bert"
        nouns = self.config.has_mentions if by_bert else "instance_vectors" in self.studies
        return ["target_senses"] * ("change" in self.studies) + ["noun_senses"] * nouns

    @property
    def table_folders(self) -> list[Path]:
        parts = [*(f"corpus-{corpus}" for corpus in self.batches), *self.studies]
        if "change" in self.studies:
            parts += [f"change-{model}" for model in self.config.change.models[1:]]
        parts += ["ndl_shuffles"] if "ndl" in self.studies else []
        parts += ["labels"] if self.label_files else []
        parts += ["mentions"] if self.config.has_mentions else []
        parts += self.senses
        parts += ["lean"] if self.config.lean_periods else []
        if self.config.workbench and self.config.workbench.files:
            parts += [f"evaluation-{model}" for model in self.workbench_models]
        return [self.work / "tables" / part for part in parts]

    @property
    def model_records(self) -> list[Path]:
        parsed = self.config.has_mentions or any(map(self.is_tagged, self.corpora))
        encoded = "bert" in self.studies or (
            bool(self.senses) and self.config.senses.vectors == "bert"
        )
        models = ["spacy"] * parsed + ["encoder"] * encoded
        models += ["substitutes_spacy"] if self.config.substitutes else []
        return [self.work / "models" / f"{model}.json" for model in models]

    def history(self) -> Path:
        """A file that is as old as Snakemake's record of this run.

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
        """The shards before any document is dropped."""
        return [shard.parent / "tokenised" / shard.name for shard in self.shards(corpus)]

    def batch(self, wildcards: Any) -> Batch:
        return self.batches[wildcards.corpus][int(wildcards.shard)]

    def download(self, wildcards: Any) -> Download:
        return self.corpora[wildcards.corpus].downloads[int(wildcards.part)]

    def download_records(self, corpus: str, batch: Batch | None = None) -> list[Path]:
        """All of the corpus, or the one that the batch needs."""
        return [
            self.work / corpus / f"download-{number}.json"
            for number, download in enumerate(self.corpora[corpus].downloads)
            if batch is None or batch.download == download
        ]

    def years(self, wildcards: Any) -> tuple[int, int] | None:
        change = self.config.change
        return (change.first_year, change.last_year) if wildcards.corpus == "historical" else None

    def _models_of(self, corpus: str) -> list[Model]:
        config = self.config
        if corpus == "substitutes":
            return []
        if corpus == "historical":
            return list(map(config.model, config.change.models))
        names = [config.instance_vectors.model] * ("noun_senses" in self.senses)
        names += ["ndl"] * ("ndl" in self.studies) + self.workbench_models
        return list(map(config.model, names))

    def language(self, corpus: str) -> str:
        own = self.config.substitutes if corpus == "substitutes" else None
        return own.language if own else "de"

    def parsed_parts(self) -> list[Path]:
        """Of the corpus for substitutes."""
        return [
            self.work / "parsed" / f"shard-{shard}-part-{part}"
            for shard, batch in enumerate(self.batches[self.substitutes_corpus])
            for part in range(batch.parsing_jobs)
        ]

    def is_parsed(self, corpus: str) -> bool:
        return any(model.parse for model in self._models_of(corpus))

    def is_tagged(self, corpus: str) -> bool:
        nouns = (
            corpus == "modern" and "ndl" in self.studies and self.config.ndl.features_on == "nouns"
        )
        return nouns or any(model.lemmas or model.parse for model in self._models_of(corpus))

    @property
    def shards_stamp(self) -> str:
        return hashlib.sha256(repr(self.batches).encode()).hexdigest()
