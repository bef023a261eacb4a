"""Times the evaluations against gensim and WEFE, and checks that the answers agree.

    python benchmarks/evaluation.py VECTORS [--analogies FILE] [--pairs FILE...]
        [--weat FILE --test NAME --wefe FOLDER]

Times are processor seconds, with reading the test file and without loading the vectors. Set
OPENBLAS_NUM_THREADS=1 to give both sides one core. WEFE needs an old numpy, so it runs in the
environment FOLDER, which is made if it does not exist.
"""

import argparse
import json
import subprocess
import tempfile
import time
import venv
from pathlib import Path

import pandas as pd
from gensim.models import KeyedVectors

from genuslab import Vectors
from genuslab.evaluation import analogies, similarity, weat
from genuslab.workbench.association import ROLES, read_word_sets
from genuslab.workbench.word_pairs import read_pairs

IN_WEFE = """
import json, sys, time
from gensim.models import KeyedVectors
from wefe.metrics import WEAT
from wefe.query import Query
from wefe.word_embedding_model import WordEmbeddingModel

given = json.load(sys.stdin)
keyed = KeyedVectors(len(given["matrix"][0]))
keyed.add_vectors(given["words"], given["matrix"])
model, results = WordEmbeddingModel(keyed), {}
for name, sets in given["tests"].items():
    start = time.process_time()
    result = WEAT().run_query(
        Query(sets[:2], sets[2:]), model, return_effect_size=True,
        calculate_p_value=name == given["timed"], p_value_iterations=given["permutations"],
    )
    results[name] = [result["effect_size"], result["p_value"], time.process_time() - start]
print(json.dumps(results))
"""


def timed(function, *arguments, **options):
    start = time.process_time()
    return function(*arguments, **options), time.process_time() - start


def report(name, peer, theirs, ours):
    print(
        f"{name}: {peer} {theirs:.3f} s, genuslab {ours:.3f} s, {theirs / ours:.1f} times as fast"
    )


def keyed_vectors(vectors):
    keyed = KeyedVectors(vectors.matrix.shape[1])
    keyed.add_vectors(vectors.words, vectors.matrix)
    return keyed


def compare_analogies(vectors, path, folder):
    """Both with gensim's default, which ignores letter case, and all words as answers."""
    # gensim needs a section line before the first question.
    copy = folder / path.name
    copy.write_text(": start\n" + path.read_text("utf-8"), "utf-8")
    table, ours = timed(analogies, vectors, path, ignore_case=True)
    (_, sections), theirs = timed(
        keyed_vectors(vectors).evaluate_word_analogies, copy, restrict_vocab=len(vectors)
    )
    report(path.name, "gensim", theirs, ours)
    scores = table[table["measure"] == "accuracy"].set_index("section")
    for section in sections:
        name = section["section"].replace("Total accuracy", "all")
        right, wrong = len(section["correct"]), len(section["incorrect"])
        if name in scores.index and right + wrong:
            own = scores.loc[name]
            if (round(own["value"] * own["items"]), own["items"]) != (right, right + wrong):
                raise SystemExit(f"The answers in {name} disagree.")
    print(f"  both: {right:,} right of {right + wrong:,} covered, and alike in each section")


def compare_pairs(vectors, path, folder):
    # gensim reads one layout only.
    copy = folder / path.name
    copy.write_text("".join(f"{a}\t{b}\t{value}\n" for (a, b), value in read_pairs(path)), "utf-8")
    table, ours = timed(similarity, vectors, path, ignore_case=True)
    (pearson, spearman, _), theirs = timed(
        keyed_vectors(vectors).evaluate_word_pairs, copy, restrict_vocab=len(vectors)
    )
    report(path.name, "gensim", theirs, ours)
    difference = (table["value"] - [spearman[0], pearson[0]]).abs().max()
    print(f"  Spearman {table['value'][0]:.4f}, largest difference {difference:.1e}")
    if not difference < 1e-4:
        raise SystemExit("The correlations disagree.")


def compare_weat(vectors, path, timed_test, permutations, environment, folder):
    """On the words that the vectors have as written, since WEFE gives up beyond 20% missing."""
    python = environment / "bin" / "python"
    if not environment.exists():
        venv.create(environment, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "wefe==1.0.1"], check=True)
    tests = {
        name: [[word for word in words if word in vectors] for words in sets]
        for name, sets in read_word_sets(path).items()
    }
    tests = {name: sets for name, sets in tests.items() if min(map(len, sets)) >= 2}
    timed_test = timed_test or max(tests, key=lambda name: len(tests[name][0] + tests[name][1]))
    ours = {}
    for name, sets in tests.items():
        rows = [(role, word) for role, words in zip(ROLES, sets, strict=True) for word in words]
        pd.DataFrame(rows, columns=["role", "word"]).to_csv(folder / "weat.csv", index=False)
        ours[name] = timed(weat, vectors, folder / "weat.csv", permutations=permutations)
    words = sorted({word for sets in tests.values() for words in sets for word in words})
    given = {"words": words, "matrix": vectors.lookup(words).tolist(), "tests": tests}
    given |= {"timed": timed_test, "permutations": permutations}
    done = subprocess.run(
        [python, "-I", "-c", IN_WEFE],
        input=json.dumps(given),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    theirs = json.loads(done.stdout)
    table, seconds = ours[timed_test]
    report(f"WEAT {timed_test}", "WEFE", theirs[timed_test][2], seconds)
    p, method = table.loc[1, ["value", "note"]]
    print(f"  p: WEFE {theirs[timed_test][1]:.4f}, genuslab {p:.4f} {method}")
    differences = [abs(ours[name][0]["value"][0] - theirs[name][0]) for name in tests]
    print(f"  WEFE's effect size {theirs[timed_test][0]:.7f}")
    print(f"  largest difference in {len(tests)} effect sizes {max(differences):.1e}")
    if not all(difference < 1e-4 for difference in differences):
        raise SystemExit("The effect sizes disagree.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("vectors", type=Path)
    parser.add_argument("--analogies", type=Path)
    parser.add_argument("--pairs", type=Path, nargs="+", default=[])
    parser.add_argument("--weat", type=Path)
    parser.add_argument("--test", help="the WEAT to time (default: that with the most targets)")
    parser.add_argument("--permutations", type=int, default=10_000)
    parser.add_argument("--wefe", type=Path, help="WEFE's environment")
    options = parser.parse_args()
    if options.weat and not options.wefe:
        parser.error("--weat needs --wefe")
    vectors = Vectors.load(options.vectors)
    print(f"{len(vectors):,} words, {vectors.matrix.shape[1]} dimensions")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path in options.pairs:
            compare_pairs(vectors, path, folder)
        if options.analogies:
            compare_analogies(vectors, options.analogies, folder)
        if options.weat:
            test, permutations = options.test, options.permutations
            compare_weat(vectors, options.weat, test, permutations, options.wefe, folder)


if __name__ == "__main__":
    main()
