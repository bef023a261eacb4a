"""Do a text's mean vectors tell its label as well as its words do?"""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from genuslab.config.section import Language
from genuslab.config.workbench import Evaluation
from genuslab.corpus.tokens import Tokeniser, is_word
from genuslab.errors import UserError
from genuslab.files.tables import column_name, read_rows
from genuslab.vectors.word_vectors import Vectors
from genuslab.workbench.scoring import WHOLE_FILE, Matcher, Score, score_table

LABEL_COLUMNS = ["label", "class", "category", "section"]


def classifier(vectors: Vectors, path: str | Path, **options: Any) -> pd.DataFrame:
    """Cross-validate how well the mean vector of a text predicts its label.

    Args:
        vectors: The word vectors to test.
        path: A table with the columns `text` and `label`.
        options: `ignore_case`, `compose` and `most_frequent`, another `column` of labels,
            the texts' `language`, the number of `folds` (5) and the `seed`.

    Returns:
        A table of `test section measure value items coverage note`.
        Beside `accuracy` stand that of a `bag_of_words` and the share of the `largest_class`.
        All texts are scored. The coverage is the share of their tokens that have a vector.
    """
    settings, path = Evaluation.of(options), Path(path)
    matcher = Matcher(vectors, settings)
    texts = read_texts(path, settings.column)
    labels = list(texts.values())
    _check_labels(path, labels, settings.folds)
    counts, words = _count_words(list(texts), settings.language)
    if not words:
        raise UserError(f'{path} has no words in its column "text".')
    known = np.array([matcher.vector(word) is not None for word in words])
    tokens = counts[:, known].sum(axis=1)
    sums = counts[:, known] @ matcher.directions(np.array(words, object)[known])
    accuracy, baseline = _accuracies(sums / tokens.clip(1)[:, None], counts, labels, settings)
    coverage, size = float(tokens.sum() / counts.sum()), len(labels)
    note = "" if coverage else "no word has a vector"
    scores = [
        Score(WHOLE_FILE, "accuracy", np.nan if note else accuracy, size, coverage, note),
        Score(WHOLE_FILE, "bag_of_words", baseline, size, 1.0),
        Score(WHOLE_FILE, "largest_class", max(Counter(labels).values()) / size, size, 1.0),
    ]
    return score_table(path, scores, matcher.missing)


def read_texts(path: Path, column: str | None = None) -> dict[str, str]:
    """Read each text and its label.

    The rows of a `doc_id` are one text, and a repeated text counts once, with its first label.
    Otherwise a text could be in the training part and in the test part at the same time.
    """
    documents: dict[object, tuple[str, list[str]]] = {}
    for line, row in read_rows(path, ["text"]):
        names = [column_name(column)] if column else LABEL_COLUMNS
        name = next((name for name in names if name in row and name != "text"), None)
        if name is None:
            raise UserError(
                f'{path} has no column "{names[0]}" with labels. Name theirs with --column. The '
                f"file has {', '.join(row)}."
            )
        if not row[name]:
            raise UserError(f'{path}, line {line}: the text has no label in "{name}".')
        own = row[name].lower()
        label, chunks = documents.setdefault(row.get("doc_id") or line, (own, []))
        if label != own:
            raise UserError(f'{path}, line {line}: this doc_id already has the label "{label}".')
        chunks += row["text"].split()
    texts: dict[str, str] = {}
    for label, chunks in documents.values():
        if chunks:
            texts.setdefault(" ".join(chunks), label)
    return texts


def _check_labels(path: Path, labels: list[str], folds: int) -> None:
    sizes = Counter(labels).most_common()
    if len(sizes) < 2:
        raise UserError(f"{path} needs texts with at least two different labels.")
    if sizes[-1][1] < folds:
        raise UserError(
            f'{path}: the label "{sizes[-1][0]}" has {sizes[-1][1]} text(s), but each needs one '
            f"for each of the {folds} folds. Leave it out, or lower --folds."
        )


def _count_words(texts: list[str], language: Language) -> tuple[Any, list[str]]:
    """Count the words of each text, split as in training, and list those words."""
    tokeniser = Tokeniser(language)
    tokens = [np.array(tokeniser.ids(text), np.int32) for text in texts]
    rows = np.arange(len(texts), dtype=np.int32).repeat([len(ids) for ids in tokens])
    counts = sparse.csr_array((np.ones(len(rows), np.float32), (rows, np.concatenate(tokens))))
    words = [form for form in tokeniser.types if is_word(form)]
    return counts[:, [tokeniser.types[word] for word in words]], words


def _accuracies(means: Any, counts: Any, labels: list[str], settings: Evaluation) -> list[float]:
    """Cross-validate one classifier on the mean vectors and on the counts, in the same folds.

    Scales, words and their weights are learnt from the training part alone.
    """
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.feature_selection import VarianceThreshold
    from sklearn.model_selection import StratifiedKFold, cross_val_predict
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import Normalizer, StandardScaler
    from sklearn.svm import LinearSVC

    folds = StratifiedKFold(settings.folds, shuffle=True, random_state=settings.seed)
    accuracies = []
    for features, steps in [
        (means, [StandardScaler(), Normalizer()]),
        (counts, [VarianceThreshold(), TfidfTransformer(sublinear_tf=True)]),
    ]:
        model = make_pipeline(*steps, LinearSVC(random_state=settings.seed))
        predicted = cross_val_predict(model, features, labels, cv=folds)
        accuracies.append(float(np.mean(predicted == np.array(labels))))
    return accuracies
