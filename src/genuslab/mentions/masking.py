"""Finding the words around a mention that show gender by their form, so that they can be hidden.

They are looked for without regard to any mention's class, so that all classes lose the same.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from genuslab.corpus.parsing import Parser
from genuslab.corpus.store import Sentences
from genuslab.mentions.contexts import by_block, rows_around
from genuslab.mentions.evidence import GREETINGS
from genuslab.mentions.forms import FormIndex
from genuslab.mentions.names import HONORIFICS, TITLES, is_first_name, name_after
from genuslab.mentions.noun_list import known_nouns
from genuslab.mentions.syntax import phrase_of
from genuslab.progress import track

if TYPE_CHECKING:
    from spacy.tokens import Token


LONGEST_PHRASE = 14

_SEXED_NOUN = re.compile(
    r"""(?:\w+-)*\w*(?:frau(?:en)?|m[aä]nn(?:e[sr]|ern|s)?|herr(?:e?n)?|m[uü]ttern?|v[aä]ter[sn]?
    |t[oö]chtern?|s[oö]hn(?:e[sn]?|s)?|schwestern?|br[uü]der[sn]?|witwe(?:n|r[ns]?)?|gatt(?:en?|in)
    |mädchens?|jährige[mnrs]?|p[aä]pst(?:es?)?)
    |damen?|tanten?|onkels?|nichten?|neffen?|o[mp]as?|mamas?|papas?|cousin(?:s|en?)?|braut|bräutigam
    |jungen?|knaben?|nonnen?|mönch(?:en?|s)?|fräuleins?|lady|lord|queen|madame|miss|mrs?\.?
    |(?:(?:weib|männ)lich|schwarz|weiß|erst|zweit|letzt|einzig|best|alt|ältest|jüngst|klein)e[mnrs]?""",
    re.VERBOSE,
)
_FEMININE = re.compile(r".{3,}(?:innen|(?:er|ist|[ae]nt|[ae]nd|or|og|at|eur|är|nom|ef|äf|ph)in)")
_DETERMINER = re.compile(
    r"d(?:e[mnrs]|ie|essen|eren)|(?:irgend|[kmds])?ein(?:e[mnrs]?)?|(?:ihr|unser|eue?r)(?:e[mnrs]?)?"
    r"|(?:jed|dies|jen|welch|manch|solch)e[mnrs]?|d(?:e[mnrs]|ie)(?:jenige|selbe)n?"
)
_CONTRACTIONS = {"zum": "zu", "zur": "zu", "vom": "von", "beim": "bei", "im": "in", "am": "an"}
_GREETING = re.compile(f"(?:{'|'.join(GREETINGS)})[mnr]?")
_PERSONAL = re.compile(r"er|ihn|ihm|sie|ihnen|(?:sein|ihr)(?:e[mnrs]?|erseits|etwegen)?")
_RELATIVE = re.compile(r"dessen|deren|denen")
_QUOTES = set("\"'„“”‚‘’«»")

_Row = tuple[int | bool | str, ...]


class Mark(NamedTuple):
    """A mark covers the tokens from `start` to before `stop`."""

    start: int
    stop: int
    pronoun: bool = False
    preposition: str = ""
    """This is what is left of *zum* or *zur* without its article."""


def gender_marks(tokens: "list[Token]", index: FormIndex, also: set[int]) -> list[Mark]:
    """Find the phrases and pronouns that show gender. The tokens in `also` always head a phrase."""
    heads = [token for token in tokens if token.i in also or _is_person(token, index)]
    phrases: list[Mark] = []
    for start, stop in sorted(map(_extent, heads)):
        word = _CONTRACTIONS.get(tokens[start].lower_, "")
        if phrases and start <= phrases[-1].stop - bool(word):
            phrases[-1] = phrases[-1]._replace(stop=max(stop, phrases[-1].stop))
        else:
            phrases.append(
                Mark(start, stop, False, word.title() if tokens[start].is_title else word)
            )
    taken = {place for mark in phrases for place in range(mark.start, mark.stop)}
    pronouns = [mark for mark in _pronouns(tokens) if taken.isdisjoint(range(*mark[:2]))]
    return sorted(phrases + pronouns)


def _is_person(token: "Token", index: FormIndex) -> bool:
    if not (token.text[0].isupper() or token.text[0].isdigit()):
        return False
    if token.ent_type_ == "PER" or token.text in HONORIFICS:
        return True
    if is_first_name(token.text.removesuffix("s")) or is_first_name(token.text):
        return token.tag_ == "NE"
    if (
        token.pos_ == "ADJ" and token.dep_ == "nk" and not _FEMININE.fullmatch(token.lower_)
    ):  # die Berliner Mauer, Junge Union
        return False
    return bool(
        index.read(token.text)
        or _SEXED_NOUN.fullmatch(token.lower_)
        or (token.pos_ == "NOUN" and _FEMININE.fullmatch(token.lower_))
    )


def _extent(head: "Token") -> tuple[int, int]:
    """Return the start and stop of a phrase, from its determiner to the end of any name."""
    sentence, stop = head.doc, head.i + 1
    if name := name_after(head, addressed=head.text in HONORIFICS):
        stop = name[-1].i + 1
    while stop < len(sentence) and sentence[stop].tag_ == "NE":
        if sentence[stop].ent_type_ == "LOC" and head.ent_type_ != "PER":  # Gouverneur Kaliforniens
            break
        stop += 1
    start = phrase_of(head).start
    if head.i - start > LONGEST_PHRASE:
        start = head.i
    return _modifiers_from(head, start), stop


def _modifiers_from(head: "Token", start: int) -> int:
    """Go on leftwards by form, where the parse has missed a modifier or the article."""
    sentence, place = head.doc, start
    while place and not _is_article(sentence[place]):
        token = sentence[place - 1]
        if _is_article(token) and not token.tag_.startswith("PRELS"):
            return _with_quantifier(token)
        if (
            token.tag_ in ("ADJA", "TRUNC")
            or token.text in TITLES
            or _GREETING.fullmatch(token.lower_)
        ):
            start = place - 1
        elif token.text not in _QUOTES and not _joins_attributes(token):
            break
        place -= 1
    return start


def _is_article(token: "Token") -> bool:
    is_verb = token.tag_.startswith("V") and token.lower_ in ("sein", "meinen", "meine", "einen")
    return token.lower_ in _CONTRACTIONS or bool(
        _DETERMINER.fullmatch(token.lower_) and not is_verb
    )


def _with_quantifier(article: "Token") -> int:
    """Return where the determiners start, since *ein jeder Lehrer* has two."""
    return article.i - 1 if article.i and article.nbor(-1).tag_ == "ART" else article.i


def _joins_attributes(token: "Token") -> bool:
    """Tell whether the token links adjectives, as in *die sehr kluge, junge und liebe Ärztin*."""
    if token.text in (",", "und"):
        return token.i > 0 and token.nbor(-1).tag_ in ("ADJA", "TRUNC")
    return token.tag_ in ("ADV", "ADJD") and token.head.tag_ == "ADJA"


def _pronouns(tokens: "list[Token]") -> Iterator[Mark]:
    """Find the pronouns, plurals too, since only the parse tells *sie* 'she' from *sie* 'they'."""
    for token in tokens:
        following = tokens[token.i + 1] if token.i + 1 < len(tokens) else None
        before_noun = following is not None and following.pos_ in ("NOUN", "ADJ", "PROPN")
        if token.lower_ == "sein" and token.tag_.startswith("V") and not before_noun:
            continue
        # Within a sentence, a capital marks the polite "Sie".
        polite = token.i and token.text.startswith(("Sie", "Ihr", "Ihnen"))
        if polite and token.nbor(-1).text[-1] not in {*_QUOTES, *":;–-("}:
            continue
        stands_alone = token.pos_ == "PRON" or (token.pos_ == "DET" and token.dep_ != "nk")
        if (
            _PERSONAL.fullmatch(token.lower_)
            or _RELATIVE.fullmatch(token.lower_)
            or (stands_alone and _DETERMINER.fullmatch(token.lower_))
            or (token.tag_ == "ADJA" and _lacks_noun(token))
        ):
            yield Mark(token.i, token.i + 1, pronoun=True)


def _lacks_noun(adjective: "Token") -> bool:
    """Tell whether the adjective stands for a person, as in *Sie kam als erste an*."""
    return adjective.i > 0 and adjective.nbor(-1).lower_ == "als" and adjective.head.pos_ != "NOUN"


def find_marks(mentions: pd.DataFrame, shards: list[Path], pipeline: Path) -> pd.DataFrame:
    """Return a table with a line for each `mention` and each mark in a `row` of its paragraph."""
    found: list[_Row] = []
    parser = Parser(pipeline, exclude=["lemmatizer"]) if len(mentions) else None
    index = known_nouns()
    blocks = by_block(mentions, shards, ["text", "tokens"])
    for _, shard, block, in_block in track(blocks, "Blocks masked"):
        assert parser
        texts, tokens = block["text"].to_pylist(), Sentences.from_column(block["tokens"])
        readers = defaultdict(list)
        for mention in in_block.itertuples():
            for row in rows_around(mention, texts):
                readers[row].append(mention)
        by_mention: dict[int, list[_Row]] = {mention: [] for mention in in_block.index}
        # A block may be a whole book, so no parse is kept longer than its sentence is at hand.
        rows = sorted(readers)
        parsed = parser.parse([shard.forms[token] for token in tokens[row]] for row in rows)
        for row, sentence in zip(rows, parsed, strict=True):
            for mention, marks in _marks_for(readers[row], row, list(sentence), index):
                by_mention[mention] += [(mention, row, *mark) for mark in marks]
        found += chain.from_iterable(by_mention.values())
    return pd.DataFrame(found, columns=["mention", "row", *Mark._fields]).astype({"pronoun": bool})


def _marks_for(
    mentions: list[Any], row: int, sentence: "list[Token]", index: FormIndex
) -> Iterator[tuple[int, list[Mark]]]:
    """Yield each mention's marks in one sentence. Most mentions share them, so they are cached."""
    known: dict[frozenset[int], list[Mark]] = {}
    forms = [token.text for token in sentence]
    for mention in mentions:
        names = (mention.referent, mention.referent + "s") if mention.referent else ()
        also = {place for place, form in enumerate(forms) if form in names}
        also |= {mention.token} if row == mention.row else set()
        if (key := frozenset(also)) not in known:
            known[key] = gender_marks(sentence, index, also)
        yield mention.Index, known[key]
