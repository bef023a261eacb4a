"""Times every command and Python function on a small and a large input, and prints a table.

A command's time includes its start. A function is timed after one call on the small input, so
its imports and compiling are left out. `genuslab run` has its own logs, and `make bench` has BERT
on much text.
"""

import argparse
import csv
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import chdir
from functools import cache, partial, wraps
from pathlib import Path

import numpy as np
import pandas as pd
from rows.race import Text

import genuslab
from genuslab import Vectors, evaluation

HERE = Path(__file__).resolve().parent
GERMAN, ENGLISH = "modern/wikipedia_2.tsv.xz", "english/enwiki_2.tsv.xz"
OLD = "historical/ref.tsv.xz"
# Words of text: to be read and trained on, and to be parsed.
READ, PARSED = (25_000, 500_000), (5_000, 100_000)
WORDS = ["Stadt", "Jahr", "Zeit"]
SENTENCE = "Die Stadt ist nicht mehr so wie in der Zeit."
MARKED = "It was the first *time* in the world."
TESTS = {
    "similarity": ("similarity/wortpaare65.gold.pos.txt", "similarity/simlex-german.txt"),
    "analogies": ("analogy/semantic_bm.questions", "analogy/syntactic.questions"),
    "odd_one_out": ("analogy/semantic_df.questions", "analogy/syntactic.questions"),
    "weat": ("weat/weat_german.tsv", "weat/weat_german.tsv"),
}
ITEMS = {
    "similarity": "65; 999 pairs",
    "analogies": "540; 10,000 questions",
    "odd_one_out": "110; 10,000 groups",
    "weat": "9 tests",
    "synonyms": "500; 5,000 dictionary entries",
    "classifier": "100; 1,028 articles",
}


def kept(ending):
    """The method writes an input to the path that it is given, unless an earlier run has."""

    def decorate(write):
        @wraps(write)
        def path_of(self, *arguments):
            path = Path(
                "-".join([write.__name__, *(Path(str(a)).name for a in arguments)]) + ending
            )
            if not path.exists():
                write(self, path, *arguments)
            return path

        return path_of

    return decorate


def write_table(table, path):
    table.to_csv(path, sep="\t", index=False, quoting=csv.QUOTE_NONE)


class Inputs:
    """`size` is 0 for the small input and 1 for the large."""

    def __init__(self, data):
        self.text, self.tests = Text(data), data / "evaluation"

    @kept(".tsv")
    def corpus(self, path, file, words):
        write_table(self.text.paragraphs(file, words), path)

    @kept(".yaml")
    def config(self, path, size):
        modern, old = self.corpus(GERMAN, PARSED[size]), self.corpus(OLD, READ[size])
        path.write_text(f"name: n{size}\nmodern: {{files: {modern}}}\nhistorical: {{files: {old}}}")

    @kept(".npz")
    def vectors(self, path, size, file=GERMAN):
        settings = {"architecture": "cbow", "epochs": 3, "min_count": 2 - size}
        genuslab.train_vectors("word2vec", self.corpus(file, READ[size]), **settings).save(path)

    @kept(".vec")
    def vectors_as_text(self, path, size):
        Vectors.load(self.vectors(size)).save(path)

    @kept(".npz")
    def synthetic_vectors(self, path):
        matrix = np.random.default_rng(1).standard_normal((200_000, 300), np.float32)
        Vectors([f"Wort{n}" for n in range(len(matrix))], matrix).save(path)

    def test(self, name, size):
        return self.tests / TESTS[name][size] if name in TESTS else getattr(self, name)(size)

    def dictionary(self, part):
        return self.tests / f"dictionary/en-de.{part}.tsv"

    @kept(".txt")
    def synonyms(self, path, size):
        """A word's translations stand in for a thesaurus."""
        lines = self.dictionary("train").read_text("utf-8").splitlines()[1 : 1 + (500, 5000)[size]]
        path.write_text("\n".join(";".join(line.split("\t")[1:]) for line in lines), "utf-8")

    @kept(".tsv")
    def classifier(self, path, size):
        articles = self.text.paragraphs("modern/10kgnad.tsv.xz", 10**6).rename(
            columns={"title": "label"}
        )
        if not size:
            articles = articles.groupby("label").head(12).head(100)
        write_table(articles, path)

    @kept("")
    def lexsub(self, path, size):
        path.mkdir()
        for name in ("lst_all.xml", "lst.gold.candidates"):
            (path / name).symlink_to(self.tests / "lexsub" / name)
        gold = (self.tests / "lexsub/lst_test.gold").read_bytes().strip().splitlines(True)
        (path / "lst_test.gold").write_bytes(b"".join(gold[: (50, 500)[size]]))

    @kept(".npz")
    def latent_model(self, path):
        from genuslab.config.workbench import LatentWeighting
        from genuslab.corpus.tokenising import write_shard
        from genuslab.resources import default_cache
        from genuslab.studies.workbench.steps import latent_model, parse
        from genuslab.workflow.steps import fetch_pipeline

        shard, record, parsed = map(Path, ["shard", "pipeline.json", "parsed"])
        write_shard([self.corpus(ENGLISH, READ[0])], shard, language="en")
        fetch_pipeline(record, "en_core_web_sm", "en", default_cache())
        parse(shard, record, parsed, "en", 0, 1)
        small = LatentWeighting(min_count=2, min_feature_count=2, factorisations=1)
        latent_model([parsed], record, path, "en", small, seed=1)

    @kept(".csv")
    def labels(self, path):
        """The rules' own classes stand in for people's."""
        if not Path("sheet.xlsx").exists():
            self.write_sheet()()
        sheet = pd.read_excel("sheet.xlsx", engine="calamine", dtype=str)
        sheet.assign(**{"class": sheet["rule_class"]}).to_csv(path, index=False)

    def write_sheet(self):
        Path("sheet.xlsx").unlink(missing_ok=True)
        return command("annotate write", self.config(1), "sheet.xlsx", "--show-guess")

    def sentences(self, words):
        paragraphs = self.text.paragraphs(GERMAN, words)["text"]
        return [each for text in paragraphs for each in re.split(r"(?<=\w\w\.) ", text)]


def command(start, *arguments):
    def run():
        words = [sys.executable, "-m", "genuslab", *start.split(), *map(str, arguments)]
        done = subprocess.run(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        if done.returncode:
            raise genuslab.UserError(done.stderr)

    return run


def in_words(sizes):
    return f"{sizes[0]:,}; {sizes[1]:,} words"


def commands(own, run):
    """Each row's name, its inputs in words, and for a size the work to be timed, or None."""

    def row(start, inputs, arguments, only=None):
        def work(size):
            return command(start, *arguments(size)) if only in (None, size) else None

        return f"genuslab {start}", inputs, work

    def text(sizes):
        return lambda size: [own.corpus(GERMAN, sizes[size])]

    def vectors(*more):
        return lambda size: [own.vectors(size), *more]

    def languages(*more):
        return lambda n: [own.vectors(n, ENGLISH), own.vectors(n), own.dictionary("train"), *more]

    def periods(size):
        return [own.vectors(size, "modern/klexikon.tsv.xz"), own.vectors(size)]

    yield row("--help", "", lambda _: [], only=0)
    yield row("init", "", lambda _: [tempfile.mkdtemp(dir=".")], only=0)
    yield row("check", "30,000; 600,000 words", lambda size: [own.config(size)])
    yield row("corpus", in_words(READ), text(READ))
    yield row("corpus --tokens", in_words(READ), text(READ))
    yield row("mentions", in_words(PARSED), text(PARSED))
    yield (
        "genuslab annotate write",
        f"{PARSED[1]:,} words, with the workflow up to the parse",
        lambda size: own.write_sheet() if size else None,
    )
    yield row("annotate read", "500 labels", lambda size: [own.config(1), own.labels()], only=1)
    if run:
        yield row("publish", "a finished run", lambda _: [run, "published"], only=0)
    for model in ("word2vec --set epochs=1", "fasttext --set epochs=1", "glove", "counts", "ndl"):
        yield row(
            f"vectors train {model}", in_words(READ), lambda n: [*text(READ)(n), "-o", "o.npz"]
        )
    yield row("vectors convert", "vectors, to text", vectors("o.vec"))
    yield row("vectors convert", "vectors, from text", lambda n: [own.vectors_as_text(n), "c.npz"])
    for query in ("similarity", "neighbours", "analogy"):
        yield row(f"vectors {query}", "vectors", vectors(*WORDS))
    yield row(
        "vectors neighbours",
        "200,000 synthetic vectors of 300 dimensions",
        lambda _: [own.synthetic_vectors(), "Wort7"],
        only=1,
    )
    yield row("vectors sentence", "vectors", vectors(SENTENCE))
    for picture in ("map", "tree", "heatmap"):
        yield row(f"vectors {picture}", "vectors", vectors(*WORDS, "-n", 10, "-o", "o.svg"))
    yield row("vectors path", "vectors", lambda size: [WORDS[0], *periods(size), "-o", "o.svg"])
    for name, items in ITEMS.items():
        start = f"evaluate {name.replace('_', '-')}" + " --thesaurus" * (name == "synonyms")
        yield row(start, f"vectors, {items}", lambda n, t=name: [own.vectors(n), own.test(t, n)])
    yield row("evaluate lean", "vectors", periods)
    yield row("evaluate translation", "vectors", languages(own.dictionary("test")))
    yield row("evaluate translate", "vectors", languages("city"))
    yield row(
        "evaluate lexsub",
        "latent model, 50; 500 sentences",
        lambda size: [own.lexsub(size), "--model", own.latent_model()],
    )
    yield row("substitute", "latent model", lambda _: [MARKED, "--model", own.latent_model()], 0)
    yield row("substitute", "BERT", lambda _: ["Sie saß auf der *Bank* im Park."], only=0)


def functions(own):
    @cache
    def loaded(size, file=None):
        return Vectors.load(own.vectors(size, *filter(None, [file])))

    def method(name, *arguments):
        return f"Vectors.{name}", "vectors", lambda n: partial(getattr(loaded(n), name), *arguments)

    def ndl(size, **options):
        sentences = [each.split() for each in own.sentences(READ[size])]
        outcomes = dict(Counter(word for words in sentences for word in words).most_common(1000))
        events = [(words, [word for word in words if word in outcomes]) for words in sentences]
        return partial(genuslab.ndl_weights, events, **options)

    def token_vectors(size):
        texts = own.sentences(READ[0])[: (5, 50)[size]]
        return partial(genuslab.token_vectors, texts, [(0, 1)] * len(texts))

    def male_share(size):
        random, n = np.random.default_rng(1), (5000, 100_000)[size]
        classes = ["generic_masculine", "specific_masculine", "specific_feminine"]
        mentions = pd.DataFrame({"class": random.choice(classes, n), "number": "singular"})
        for column, kinds in {"noun": 100, "doc_id": n // 5, "referent": n // 10}.items():
            mentions[column] = random.integers(kinds, size=n).astype(str)
        return partial(genuslab.male_share, mentions, random.standard_normal((n, 100)))

    def test(name, size):
        options = {"thesaurus": name == "synonyms"}
        return partial(getattr(evaluation, name), loaded(size), own.test(name, size), **options)

    def languages(name, last, size):
        spaces = loaded(size, ENGLISH), loaded(size)
        return partial(getattr(evaluation, name), *spaces, own.dictionary("train"), last)

    def periods(size):
        return {"early": loaded(size, "modern/klexikon.tsv.xz"), "late": loaded(size)}

    def picture(name, size):
        from genuslab.report import pictures

        arguments = (periods(size), WORDS[0]) if name == "word_path" else (loaded(size), WORDS, 10)
        return partial(getattr(pictures, name), *arguments)

    def substitute(size):
        model = genuslab.load_substitute_model(own.latent_model())
        genuslab.substitute(MARKED, model)  # loads the parser
        return lambda: [genuslab.substitute(MARKED, model) for _ in range((5, 50)[size])]

    yield "ndl_weights", f"{in_words(READ)}, 1,000 outcomes", ndl
    yield "ndl_weights", "the same, three rows", partial(ndl, cues=WORDS)
    yield "token_vectors", "5; 50 sentences", token_vectors
    yield "male_share", "5,000; 100,000 synthetic mentions", male_share
    yield (
        "train_vectors",
        f"counts, {in_words(READ)}",
        lambda size: partial(genuslab.train_vectors, "counts", own.corpus(GERMAN, READ[size])),
    )
    yield "Vectors.load", "vectors", lambda size: partial(Vectors.load, own.vectors(size))
    yield method("save", "o.npz")
    yield method("lookup", WORDS)
    yield method("similarity", *WORDS[:2])
    yield method("neighbours", WORDS[0])
    yield method("analogy", *WORDS)
    yield method("sentence", SENTENCE)
    for name, items in ITEMS.items():
        yield f"evaluation.{name}", f"vectors, {items}", partial(test, name)
    yield (
        "evaluation.lean",
        "vectors",
        lambda size: partial(evaluation.lean, {name: [v] for name, v in periods(size).items()}),
    )
    for name, last in {"translation": own.dictionary("test"), "translate": "city"}.items():
        yield f"evaluation.{name}", "vectors", partial(languages, name, last)
    for name in ("word_map", "word_tree", "word_heatmap", "word_path"):
        yield name, "vectors", partial(picture, name)
    yield "substitute", "latent model, 5; 50 sentences", substitute
    yield (
        "evaluate_lexsub",
        "latent model, 50; 500 sentences",
        lambda size: partial(genuslab.evaluate_lexsub, own.lexsub(size), own.latent_model()),
    )


def clocks():
    used = map(resource.getrusage, [resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN])
    return np.array([time.perf_counter(), sum(each.ru_utime + each.ru_stime for each in used)])


def seconds(work):
    """Wall and processor time, as two cells."""
    if not work:
        return ["", ""]
    start = clocks()
    work()
    return [f"{each:.2f}" for each in clocks() - start]


def measure(own, wanted, run):
    print("| work | input | small: wall s | processor s | large: wall s | processor s |")
    print("| --- " * 6 + "|")
    failed = False
    for name, inputs, work in [*commands(own, run), *functions(own)]:
        if not re.search(wanted, name):
            continue
        try:
            if not name.startswith("genuslab "):
                work(0)()
            cells = [*seconds(work(0)), *seconds(work(1))]
        except genuslab.UserError as error:
            print(f"{name}: {error}", file=sys.stderr)
            cells, failed = ["failed", "", "", ""], True
        print("| " + " | ".join([f"`{name}`", inputs, *cells]) + " |", flush=True)
    small, large = (len(Vectors.load(own.vectors(size))) for size in (0, 1))
    print(
        f'\nA semicolon parts the small input from the large. "Vectors" are {small:,}; {large:,} '
        f"words of 100 dimensions. The latent model is trained on {READ[0]:,} words."
    )
    return failed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="?", default="", help="a pattern that a row's name matches")
    parser.add_argument("--data", type=Path, default=HERE / "../../shared/data")
    parser.add_argument("--work", type=Path, help="a folder that keeps the inputs for later runs")
    parser.add_argument("--run", type=Path, help="a finished run, for `genuslab publish`")
    options = parser.parse_args()
    if not (options.data / "modern").is_dir():
        parser.error(f"{options.data} lacks the reference corpora: see docs/reference-run.md")
    own, run = Inputs(options.data.resolve()), options.run and options.run.resolve()
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.work or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        with chdir(folder):
            sys.exit(measure(own, options.rows, run))


if __name__ == "__main__":
    main()
