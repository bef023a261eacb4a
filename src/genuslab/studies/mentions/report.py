"""What the section on the mentions needs."""

from typing import Any

from genuslab.mentions.classes import CLASSES, COMPARED
from genuslab.studies.reporting import BaseReport


class Report(BaseReport):
    place = 1

    def values(self) -> dict[str, Any]:
        return {"classes": CLASSES, "compared_classes": COMPARED}
