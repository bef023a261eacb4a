"""What the rule files need to know of a run: its files, its jobs and each step's settings."""

import hashlib
import math
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from genuslab import ratings
from genuslab.annotation.files import label_files, with_documents
from genuslab.config.corpus import Corpus, Download
from genuslab.config.models import MODELS, Model
from genuslab.config.settings import Config
from genuslab.corpus.periods import Period, pair_folder
from genuslab.corpus.targets import read_targets
from genuslab.errors import UserError
from genuslab.json_files import write_by_content
from genuslab.mentions.noun_list import read_nouns
from genuslab.workflow.checksums import folder_stamp, remembered_checksums
from genuslab.workflow.corpora import Batch, CorpusPlan, plan_corpus
from genuslab.workflow.fingerprint import code_checksum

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
        self.has_mentions = bool(set(self.studies) - {"change"})
        self.encoding_jobs = max(2, math.ceil(config.bert.max_mentions / MENTIONS_IN_ENCODING_JOB))

        self.user_files: list[Path] = []
        self.label_files: list[Path] = []
        self.corpora: dict[str, CorpusPlan] = {}
        self.batches: dict[str, list[Batch]] = {}
        if "change" in self.studies:
            read_targets(config.change.targets)
            self.user_files.append(config.change.targets)
            if rated := config.change.ratings:
                ratings.read_ratings(rated.file, ratings.CHANGE)
                self.user_files.append(rated.file)
            self._add_corpus("historical", config.historical)
        if self.lean_periods:
            self._add_files("lean", config.lean.files)
        if self.has_mentions:
            read_nouns(config.nouns.file)
            self.user_files.append(config.nouns.file)
            if config.labels:
                self.label_files = label_files(config.labels.files)
                self.user_files += with_documents(self.label_files)
        if config.substitutes and config.substitutes.corpus:
            self._add_corpus("substitutes", config.substitutes.corpus)
        self.substitutes_corpus = "substitutes" if "substitutes" in self.corpora else "modern"
        parsed = config.substitutes and self.substitutes_corpus == "modern"
        if self.has_mentions or config.workbench or parsed:
            self._add_corpus("modern", config.modern)
        if config.workbench:
            self._add_files("workbench", config.workbench.files)
        if "ndl" in self.studies and (path := config.ndl.stereotypicality):
            ratings.read_ratings(path, ratings.STEREOTYPICALITY)
            self.user_files.append(path)
        if "instance_vectors" in self.studies and (path := config.instance_vectors.pretrained):
            self._add_files("instance_vectors.pretrained", [path])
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
        return sum(batch.parsing_jobs for batch in self.batches.get(corpus, [])) <= 1

    def _add_files(self, setting: str, files: list[Path]) -> None:
        for path in files:
            if not path.is_file():
                raise UserError(f"{setting}: there is no file {path}.")
        self.user_files += files

    def _add_corpus(self, corpus: str, settings: Corpus | None) -> None:
        """The demo has no settings for its corpora."""
        if settings:
            planned = plan_corpus(settings, self.config.cache)
        else:
            files = [self.work / "demo" / f"synthetic-{corpus}.tsv"]
            planned = CorpusPlan(Corpus.model_validate({"files": files}), [Batch(files)])
        self.corpora[corpus], self.batches[corpus] = planned, planned.batches
        self.user_files += planned.user_files

    @property
    def lean_periods(self) -> list[str]:
        periods = self.config.change.regular_periods if "change" in self.studies else []
        return [each for each in periods if Period.named(each).first >= self.config.lean.first_year]

    @property
    def workbench_models(self) -> list[str]:
        return self.config.workbench.models if self.config.workbench else []

    @property
    def senses(self) -> list[str]:
        """The steps that cluster senses. Instance vectors are at hand only with their study."""
        by_bert = self.config.senses.vectors == "bert"
        nouns = self.has_mentions if by_bert else "instance_vectors" in self.studies
        return ["target_senses"] * ("change" in self.studies) + ["noun_senses"] * nouns

    @property
    def table_folders(self) -> list[Path]:
        parts = [*(f"corpus-{corpus}" for corpus in self.batches), *self.studies]
        if "change" in self.studies:
            parts += [f"change-{model}" for model in self.config.change.models[1:]]
        parts += ["ndl_shuffles"] if "ndl" in self.studies else []
        parts += ["labels"] if self.label_files else []
        parts += ["mentions"] if self.has_mentions else []
        parts += self.senses
        parts += ["lean"] if self.lean_periods else []
        if self.config.workbench and self.config.workbench.files:
            parts += [f"evaluation-{model}" for model in self.workbench_models]
        return [self.work / "tables" / part for part in parts]

    @property
    def model_records(self) -> list[Path]:
        parsed = self.has_mentions or any(map(self.is_tagged, self.corpora))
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

    def checksums(self, files: Iterable[Path | None]) -> dict[str, str]:
        """Of those files that are the user's, and not made by a rule."""
        known = self._checksums
        return {str(path): known[str(path)] for path in files if str(path) in known}

    @cached_property
    def _checksums(self) -> dict[str, str]:
        return remembered_checksums(self.user_files, self.work / "checksums.json")

    def inputs_record(self) -> Path:
        """All checksums, which are too many for a command line."""
        return write_by_content(self._checksums, self.work / "inputs")

    @property
    def shards_stamp(self) -> str:
        return hashlib.sha256(repr(self.batches).encode()).hexdigest()

    @staticmethod
    def model_stamp(model: str) -> str:
        """It goes into the model's record, as Snakemake ignores one that is rewritten alike."""
        return folder_stamp(Path(model)) if Path(model).is_absolute() else ""

    @staticmethod
    def step(name: str, **settings: Any) -> Callable[[Any], str]:
        """A rule's parameter: all that its step is told, and a checksum of the step's code.

        The step gets its settings from here alone, so none can change without a rerun. The
        user's files come this way too: as inputs they would count by date, not by checksum,
        and Snakemake would read {} and <> in their names as placeholders.
        A setting that is a function is called with the wildcards.
        """

        def parameter(wildcards: Any) -> str:
            values = {k: v(wildcards) if callable(v) else v for k, v in settings.items()}
            modules = [f"genuslab.workflow.steps.{name}"]
            # Models are imported by name, so that an edit to one retrains no other.
            if name.startswith("train_"):
                modules.append(f"genuslab.vectors.models.{values['model']}")
            code = code_checksum(*modules)
            return to_json({"step": name, "code": code, "settings": values}).decode()

        return parameter
