"""The settings of clustering a word's uses."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from genuslab.config.section import Count, Section, as_list


class Senses(Section):
    vectors: Literal["instance", "bert"] = "instance"
    """What is clustered. With `bert`, the substitutes are BERT's too."""
    window: Count = 20
    """Content words on each side that make an instance vector, within the paragraph."""
    max_tokens: Count = 300
    """Most tokens of a target drawn from one period."""
    min_tokens: int = Field(50, ge=30)
    """A word with fewer tokens is not clustered."""
    max_clusters: int = Field(5, ge=2, le=10)
    """Most clusters of a word."""
    frequent_nouns: int = Field(5, ge=0)
    """So many of the most frequent role nouns are clustered."""
    nouns: Annotated[list[str], BeforeValidator(as_list)] = []
    """Further role nouns to cluster, such as `[Lehrer]`."""
    lines: int = Field(5, ge=0)
    """Typical lines that the report shows for a cluster."""
