"""Substitutes from a trained model of latent vector weighting."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa

from genuslab.config.section import Language
from genuslab.corpus.dependencies import feature_name, find_links
from genuslab.corpus.paragraph import clean
from genuslab.corpus.parsing import Tagger
from genuslab.corpus.sentences import split_sentences
from genuslab.corpus.spacy_model import fetch_pipeline, name_and_version
from genuslab.corpus.store import Sentences
from genuslab.corpus.tokens import Tokeniser, Types
from genuslab.errors import UserError, suggestion
from genuslab.progress import say
from genuslab.resources import default_cache
from genuslab.vectors.word_vectors import Matrix
from genuslab.workbench.substitutes.matrices import CONTENT_TAGS, TAGS
from genuslab.workbench.substitutes.space import Space, read_header, read_space
from genuslab.workbench.substitutes.uses import Substitutes, Use, best_first


@dataclass(frozen=True)
class Parsed:
    lemma: str
    part_of_speech: str
    """The part of speech is empty unless it is one of TAGS."""
    window_words: list[str]
    features: list[str]


class SentenceParser:
    def __init__(self, pipeline: Path, language: Language, window: int) -> None:
        self._tagger = Tagger(pipeline, parse=True, language=language)
        self._tokeniser, self._language, self._window = Tokeniser(language), language, window

    def parse(self, uses: Sequence[Use]) -> list[Parsed]:
        if not uses:
            return []
        sentences, places = zip(*map(self._tokens, uses), strict=True)
        block = pa.table(self._tagger.tag(sentences, self._tokeniser.types))
        forms, relations = list(self._tokeniser.types), Types()
        lemmas = Sentences.from_column(block["lemmas"])
        tags = Sentences.from_column(block["parts_of_speech"]).ids
        words = [forms[lemma] for lemma in lemmas.ids]
        links = find_links(block, forms, relations)
        names, classes = list(relations), {tag: name for name, tag in TAGS.items()}

        parsed = []
        for first, end, place in zip(lemmas.bounds, lemmas.bounds[1:], places, strict=False):
            at = first + place
            near = range(max(first, at - self._window), min(end, at + self._window + 1))
            window = [words[n] for n in near if n != at and tags[n] in CONTENT_TAGS]
            features = [
                feature_name(names[links.relation[link]], words[links.other[link]])
                for link in np.flatnonzero(links.token == at)
            ]
            parsed.append(Parsed(words[at], classes.get(tags[at], ""), window, features))
        return parsed

    def _tokens(self, use: Use) -> tuple[list[int], int]:
        """Tokenise the word's own sentence, with the word as one token, and give its place."""
        start, end = use.span
        before = split_sentences(clean(use.text[:end]), self._language)[-1].removesuffix(use.form)
        after = split_sentences(clean(use.text[start:]), self._language)[0].removeprefix(use.form)
        left, right = (self._tokeniser.ids(side.strip()) for side in (before, after))
        return [*left, self._tokeniser.types[use.form], *right], len(left)


@dataclass(frozen=True)
class Factor:
    part_of_speech: str
    factor: int
    probability: float
    """p(z), or p(z|C) for a word in its context."""
    words: list[str]
    window_words: list[str]
    features: list[str]


class LatentModel:
    """Reads a latent model from its file. `pipeline` replaces the one that the file names."""

    def __init__(self, path: Path, context: str = "both", pipeline: Path | None = None) -> None:
        self.header = read_header(path)
        self._path, self._context, self._pipeline = path, context, pipeline
        self._spaces: dict[str, Space] = {}

    def space(self, part_of_speech: str) -> Space:
        if part_of_speech not in self.header.parts_of_speech:
            known = ", ".join(self.header.parts_of_speech)
            raise UserError(f'{self._path} has no part of speech "{part_of_speech}", only {known}.')
        if part_of_speech not in self._spaces:
            self._spaces[part_of_speech] = read_space(self._path, part_of_speech)
        return self._spaces[part_of_speech]

    def substitutes(self, uses: Sequence[Use], n: int) -> list[Substitutes]:
        pairs = zip(uses, self._parser.parse(uses), strict=True)
        return [self._substitutes(use, parsed, n, weighted=True) for use, parsed in pairs]

    def without_context(self, uses: Sequence[Use], n: int) -> list[Substitutes]:
        """Find substitutes for the word alone, by the cosine of the dependency vectors."""
        pairs = zip(uses, self._parser.parse(uses), strict=True)
        return [self._substitutes(use, parsed, n, weighted=False) for use, parsed in pairs]

    def factor(self, part_of_speech: str, factor: int, n: int = 10) -> Factor:
        """Describe a factor by its n most probable words, window words and features."""
        space = self.space(part_of_speech)
        if not 0 <= factor < space.factors:
            raise UserError(f"{self._path} has the factors 0 to {space.factors - 1}, not {factor}.")
        tops = (items.top(factor, n) for items in (space.words, space.window_words, space.features))
        return Factor(part_of_speech, factor, float(space.words.joint[:, factor].sum()), *tops)

    def factors_in(self, use: Use, factors: int = 5, n: int = 10) -> list[Factor]:
        """Describe the factors that are most probable in the word's context."""
        [parsed] = self._parser.parse([use])
        if not (entry := self._entry(use, parsed)):
            raise UserError(self._unknown(use, parsed))
        weights = self._weights(self.space(entry[0]), parsed)
        if weights is None:
            raise UserError(f'The model knows nothing of the context of "{use.form}".')
        return [
            replace(self.factor(entry[0], factor, n), probability=float(weights[factor]))
            for factor in np.argsort(-weights, kind="stable")[:factors].tolist()
        ]

    def _substitutes(self, use: Use, parsed: Parsed, n: int, weighted: bool) -> Substitutes:
        if not (entry := self._entry(use, parsed)):
            unranked = [(word, np.nan) for word in use.candidates]
            return Substitutes([], unranked, self._unknown(use, parsed), known=False)
        space, word = self.space(entry[0]), entry[1]
        weights = self._weights(space, parsed) if weighted else None
        cosines = space.similarities(word, weights)
        best = [row for row in np.argsort(-cosines, kind="stable")[: n + 1] if row != word]
        rows = map(space.words.row, use.candidates)
        notes = []
        if entry[0] != (use.part_of_speech or parsed.part_of_speech):
            notes.append(f'"{use.form}" is taken as the {entry[0]} "{space.words.names[word]}".')
        if weighted and weights is None:
            notes.append("The model knows nothing of this context, so it is ignored.")
        return Substitutes(
            [(space.words.names[row], float(cosines[row])) for row in best[:n] if cosines[row]],
            best_first(use.candidates, [np.nan if row is None else cosines[row] for row in rows]),
            " ".join(notes),
        )

    def _entry(self, use: Use, parsed: Parsed) -> tuple[str, int] | None:
        """Find the word's part of speech and row. If the tagger's guess has none, try others."""
        known = self.header.parts_of_speech
        wanted = [use.part_of_speech] if use.part_of_speech else [parsed.part_of_speech, *known]
        for name in filter(known.__contains__, wanted):
            for word in [use.lemma] if use.lemma else [parsed.lemma, use.form]:
                if (row := self.space(name).words.row(word)) is not None:
                    return name, row
        return None

    def _unknown(self, use: Use, parsed: Parsed) -> str:
        word, name = use.lemma or parsed.lemma, use.part_of_speech or parsed.part_of_speech
        others = self.space(name).words.names if name in self.header.parts_of_speech else []
        return (
            f'{self._path} has no {name or "noun, verb, adjective or adverb"} "{word}".'
            f"{suggestion(word, others)} A BERT model takes any word."
        )

    def _weights(self, space: Space, parsed: Parsed) -> Matrix | None:
        return space.factors_in(
            [] if self._context == "dependencies" else parsed.window_words,
            [] if self._context == "words" else parsed.features,
        )

    @cached_property
    def _parser(self) -> SentenceParser:
        header = self.header
        folder = self._pipeline or fetch_pipeline(header.pipeline, default_cache())
        parser = SentenceParser(folder, header.language, header.window)
        if (used := name_and_version(folder)) != (header.pipeline, header.pipeline_version):
            say(
                f"Warning: the model's corpus was parsed with {header.pipeline} "
                f"{header.pipeline_version}, and the sentences are with {' '.join(used)}."
            )
        return parser
