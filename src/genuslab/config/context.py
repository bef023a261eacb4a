"""The settings of meaning in context."""

from typing import Literal

from pydantic import Field

from genuslab.config.section import Count, Section

Language = Literal["de", "en"]


class BertSubstitutes(Section):
    max_pieces: Count = 48
    """A longer context is cut around the word."""
    masked_weight: float = Field(0.5, ge=0, allow_inf_nan=False)
    """Weight of the prediction with the word masked. That with the word visible has 1."""
