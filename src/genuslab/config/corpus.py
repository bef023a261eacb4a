"""The settings of a corpus: where its files are, and how they are read."""

import re
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from genuslab.config.section import File, Section, as_list, distinct, first_and_last, first_mistake
from genuslab.errors import suggestion
from genuslab.files.tables import column_name

# Each has a module of this name in genuslab.corpus.readers. Where two would recognise a file by
# its content, the earlier one reads it.
Format = Literal[
    "tei",
    "i5",
    "tcf",
    "cora",
    "bundestag",
    "parlamint",
    "nexis",
    "leipzig",
    "webanno",
    "conllu",
    "vertical",
    "cosmas",
    "korap",
    "jsonl",
    "dwds",
    "table",
    "text",
]
Layer = Literal["form", "normalised", "lemma"]
Column = Annotated[str, AfterValidator(column_name), Field(min_length=1)]
"""This is the name of a column of metadata, spelt as the readers store it."""

COLUMNS = ("text", "doc_id", "year", "title", "author", "genre", "file", *get_args(Layer))

_URL = re.compile(r"https?://", re.IGNORECASE)
_ALGORITHMS = {32: "md5", 40: "sha1", 64: "sha256", 128: "sha512"}


def _lower_case(value: Any) -> Any:
    return value.lower().replace("normalized", "normalised") if isinstance(value, str) else value


class Download(Section):
    """A file of a corpus that is fetched from an address."""

    url: str = Field(pattern=r"^(?i)https?://[^/\s]+/\S+$")
    checksum: str | None = None
    years: tuple[int, int] | None = None
    jobs: int = Field(1, gt=0)

    @field_validator("checksum")
    @classmethod
    def _with_algorithm(cls, checksum: str | None) -> str | None:
        if checksum is None:
            return None
        named, _, digits = (part.strip() for part in checksum.lower().rpartition(":"))
        algorithm = _ALGORITHMS.get(len(digits))
        if not algorithm or named not in ("", algorithm) or re.search("[^0-9a-f]", digits):
            raise ValueError("write md5: and 32 hexadecimal digits, or sha256: and 64")
        return f"{algorithm}:{digits}"

    @field_validator("years", mode="before")
    @classmethod
    def _first_and_last(cls, years: Any) -> Any:
        if years is None or isinstance(years, list | tuple):
            return years
        if not (span := first_and_last(years)):
            raise ValueError("write them like 1350-1599")
        return span


def _entries(values: Any) -> list[Any]:
    return [_entry(value) for value in (values if isinstance(values, list) else [values])]


def _entry(value: Any) -> Any:
    """Downloads are checked here: a union would report its mistakes once for each alternative."""
    if value is None or isinstance(value, list):
        raise ValueError("an entry is a file, a folder, a pattern or an address")
    if isinstance(value, str) and _URL.match(value):
        value = {"url": value}
    if not isinstance(value, dict):
        return str(value) if isinstance(value, int) else value
    try:
        return Download.model_validate(value)
    except ValidationError as error:
        name, reason = first_mistake(error)
        raise ValueError(
            f'"{name}" of a download: {reason}. '
            "A download has a url, and may have checksum, years and jobs"
        ) from None


class Reading(Section):
    """How files are read."""

    format: Annotated[Format | None, BeforeValidator(_lower_case)] = None
    """The [format](../docs/formats.md) of all files. Unset, it is told from each."""
    layer: Annotated[Layer, BeforeValidator(_lower_case)] = "form"
    """Which of the file's own layers is read as the text."""
    columns: dict[str, str] = Field({})
    """Your names for columns, as in `{text: Satz, year: Jahr}`, or numbers: `{lemma: 3}`."""
    metadata: File | None = None
    """Table with a column `file`, and `year`, `title`, `author` or others for each file."""
    encoding: str | None = None
    """The encoding of the text files, such as `cp850`. Unset, it is told from each."""
    folders: Annotated[list[str], BeforeValidator(as_list)] = []
    """What the folders above each file mean: `[newspaper, year]` for `zeit/2020/a.txt`."""

    @field_validator("folders")
    @classmethod
    def _as_columns(cls, folders: list[str]) -> list[str]:
        names = [column_name(name) for entry in folders for name in re.split("[,/]", entry)]
        for name in names:
            if name in ("", "text", "doc_id", "file") or names.count(name) > 1:
                raise ValueError(
                    f'"{name}" cannot be a level. Give each level a name of its own, such as '
                    "newspaper or year"
                )
        return names

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, encoding: str | None) -> str | None:
        name = encoding and re.sub(r"(?i)^mac(?: ?os)?[ -]?roman$", "mac_roman", encoding)
        try:
            "a".encode(name or "ascii")
        except (LookupError, ValueError):
            raise ValueError(
                f'"{encoding}" is no encoding. Write one like utf-8, cp1252, mac-roman or cp850'
            ) from None
        return name

    @field_validator("columns", mode="before")
    @classmethod
    def _known_columns(cls, columns: Any) -> Any:
        if not isinstance(columns, dict):
            raise ValueError("write them like {text: Satz, year: Jahr}")
        for name in map(_lower_case, columns):
            if name not in COLUMNS:
                raise ValueError(
                    f'"{name}" is no column that genuslab reads.{suggestion(str(name), COLUMNS)} '
                    f"Put one of {', '.join(COLUMNS)} first, and your own name second"
                )
        return {_lower_case(name): own for name, own in columns.items()}


class _Files(Section):
    files: Annotated[list[File | Download], BeforeValidator(_entries), Field(min_length=1)]
    """Files, folders, archives, patterns such as `news/*.txt`, or addresses to download."""


# In this order of bases, `files` comes first in the reference and in messages.
class Corpus(Reading, _Files):
    drop_duplicates: bool = True
    """Of documents with the same text, keep only the earliest. They are counted either way."""
    max_documents: int | None = Field(None, gt=0)
    """Keep a seeded sample of so many documents."""

    @property
    def reading(self) -> Reading:
        """The settings that concern the readers, and no others."""
        return Reading(**{name: getattr(self, name) for name in Reading.model_fields})


class ModernCorpus(Corpus):
    group_by: Annotated[list[Column], BeforeValidator(as_list), AfterValidator(distinct)] = []
    """Columns of metadata by which [results are also given](../docs/forms.md): `[party, year]`."""

    @model_validator(mode="after")
    def _inflected(self) -> Self:
        if self.layer == "lemma":
            raise ValueError(
                "role nouns cannot be labelled in the layer lemma, which has no number or case. "
                "Read the forms, and set ndl.lemmas or fasttext.lemmas"
            )
        return self
