"""word2vec and fastText as a script trains them: on tokens in memory, with two workers."""

from gensim.models import FastText, Word2Vec

from genuslab.corpus.dates import Period
from genuslab.corpus.targets import normal_spelling, read_targets
from genuslab.corpus.tokens import is_word


def modern_words(sentences):
    return [list(filter(is_word, forms)) for forms in sentences["forms"]]


def period_words(study):
    """The sentences of each period that is large enough for a model."""
    change, sentences = study.config.change, study.sentences("historical")
    spellings = read_targets(change.targets).spellings
    periods = {}
    for period in change.periods:
        own = modern_words(sentences[sentences["year"].between(*Period.named(period))])
        if sum(map(len, own)) >= change.min_words:
            periods[period] = [
                [spellings.get(word, word) for word in map(normal_spelling, words)] for words in own
            ]
    return periods


def word2vec(sentences, settings, seed):
    return Word2Vec(sentences, seed=seed, **_options(settings)).wv


def fasttext(sentences, settings):
    subwords = {"min_n": settings.min_n, "max_n": settings.max_n, "bucket": settings.buckets}
    return FastText(sentences, **subwords, **_options(settings)).wv


def _options(settings):
    same = settings.model_dump(include={"window", "min_count", "epochs"})
    return same | {"sg": 1, "vector_size": settings.dimensions, "workers": 2}
