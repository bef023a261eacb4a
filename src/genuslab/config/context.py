"""The settings of meaning in context."""

from typing import Literal

Language = Literal["de", "en"]
