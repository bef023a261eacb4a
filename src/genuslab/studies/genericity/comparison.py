"""What studies 2 to 4 do alike, once each has its vectors."""

import gzip
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.annotation.judgement import mention_ids
from genuslab.config.mentions import Mentions
from genuslab.mentions.classes import PEOPLE, PLAIN, RULES
from genuslab.mentions.finding import SUBCORPUS
from genuslab.mentions.sampling import SELECTIONS, complete
from genuslab.stats.estimates import FEWEST_NOUNS
from genuslab.stats.male_share import male_share_tables
from genuslab.stats.regression import beta_regressions
from genuslab.stats.similarity import contrasts, mean_similarities, noun_similarities
from genuslab.stats.tsne import tsne_map
from genuslab.studies.genericity import vector_file
from genuslab.studies.genericity.conditions import Condition
from genuslab.studies.genericity.groups import group_tables, groupings
from genuslab.studies.tables import Tables, stack
from genuslab.vectors.word_vectors import Matrix


def compare_classes(by_noun: pd.DataFrame) -> Tables:
    return {
        "similarity_by_noun": by_noun,
        "similarity": mean_similarities(by_noun),
        "contrasts": contrasts(by_noun),
    }


def label_sources(mentions: pd.DataFrame) -> Tables:
    """Count who labelled the mentions that the contrasts rest on, and how many were sampled."""
    compared = complete(mentions)
    compared = compared[compared.groupby("number")["noun"].transform("nunique") >= FEWEST_NOUNS]
    counts = {who: [(compared["labelled_by"] == who).sum()] for who in (PEOPLE, RULES)}
    return {"label_sources": pd.DataFrame(counts | {"sampled": [len(mentions)]})}


def headed(tables: Tables, **columns: str) -> Tables:
    """Put these constant columns in front of each table."""
    return {name: table.assign(**columns)[[*columns, *table]] for name, table in tables.items()}


def save_vectors(path: Path, mentions: pd.DataFrame, vectors: Matrix) -> None:
    """Write a table with a row for each id that has a vector, in four significant digits."""
    ids = pd.Series(mention_ids(mentions))[vectors.any(axis=1)].drop_duplicates()
    header = "".join(f"\tv{n + 1}" for n in range(vectors.shape[1]))
    row = "%s" + "\t%.4g" * vectors.shape[1] + "\n"
    # Without a date in it, the same vectors give the same file.
    with gzip.GzipFile(path, "wb", compresslevel=4, mtime=0) as file:
        file.write(f"id{header}\n".encode())
        file.writelines((row % (id, *vectors[n].tolist())).encode() for n, id in ids.items())


@dataclass(frozen=True)
class MentionComparison:
    limits: Mentions
    seed: int
    folder: Path
    """The vectors are saved here for the user."""

    def __call__(
        self, study: str, condition: Condition, sample: pd.DataFrame, vectors: Matrix
    ) -> Tables:
        """Save a vector for each mention, and make all tables. One that is zero is left out."""
        path = vector_file(self.folder, study, condition.context, condition.masking)
        save_vectors(path, sample, vectors)
        parts, plain = [], condition.masking == PLAIN
        head = {"study": study, "condition": str(condition)}
        for selection in (selections := SELECTIONS if plain else ["matched"]):
            rows = np.flatnonzero(sample[selection].notna() & vectors.any(axis=1))
            mentions, matrix = sample.iloc[rows], vectors[rows]
            by_noun = noun_similarities(mentions, matrix)
            tables = compare_classes(by_noun) | self._male_shares(mentions, matrix, condition)
            tables |= label_sources(mentions)
            if plain:
                tables["beta_regression"] = beta_regressions(by_noun)
            if plain and selection == mapped_selection(sample):
                tables["tsne"] = tsne_map(mentions, matrix, self.seed)
            parts.append(headed(tables, **head, anchors=selection))
        if SUBCORPUS in sample:
            shares = partial(self._male_shares, condition=condition)
            grouped = groupings(sample.reset_index(drop=True)[vectors.any(axis=1)], self.limits)
            parts.append(group_tables(grouped, vectors, selections, shares, head))
        return stack(parts)

    def _male_shares(self, mentions: pd.DataFrame, vectors: Matrix, condition: Condition) -> Tables:
        # A doc_id may recur in another file, and a surname has several spellings.
        keyed = mentions.assign(
            doc_id=mentions.groupby(["shard", "document"]).ngroup(), referent=mentions["person"]
        )
        overall, by_noun = male_share_tables(keyed, vectors, self.limits.min_referents)
        men = mentions.groupby("noun")["men_among_named"].first()
        by_noun["men_among_named"] = men.reindex(by_noun["noun"]).to_numpy(float)
        means = by_noun.groupby("number")["men_among_named"].mean()
        overall["men_among_named"] = means.reindex(overall["number"]).to_numpy(float)
        overall = overall.assign(context=condition.context, masking=condition.masking)
        return {"male_share": overall, "male_share_by_noun": by_noun}


def mapped_selection(sample: pd.DataFrame) -> str:
    """Maps show the matched sample, if there is one."""
    return "matched" if sample["matched"].notna().any() else "unmatched"
