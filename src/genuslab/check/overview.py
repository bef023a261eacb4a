"""The text of `genuslab check`."""

from collections.abc import Iterator

from genuslab.check.glance import Glance, glance
from genuslab.check.historical import PeriodsOf, describe_periods
from genuslab.check.layout import listed, paragraph
from genuslab.check.modern import describe_mentions
from genuslab.config.settings import Config
from genuslab.errors import UserError
from genuslab.workflow.plan import Plan


def check_run(config: Config) -> Iterator[str]:
    """Paragraphs of text, each as soon as it is known."""
    if config.demo:
        raise UserError(
            "The demo generates its synthetic corpora as it runs: there is nothing to check."
        )
    for name, planned in Plan(config).corpora.items():
        historical = name == "historical"
        group = PeriodsOf(config.change).year if historical else lambda _: None
        yield f"== {name} corpus"
        seen = glance(planned.settings, config.cache, group)
        yield from _describe_files(seen)
        if seen.documents:
            if name != "substitutes":
                yield from (describe_periods if historical else describe_mentions)(seen, config)
        elif not seen.not_downloaded:
            raise UserError(f"The {name} corpus is empty: {name}.files hold no words.")
        yield ""


def _describe_files(seen: Glance) -> Iterator[str]:
    if seen.not_downloaded:
        yield listed("Not downloaded yet, and so not counted", seen.not_downloaded)
    if seen.sampled:
        yield paragraph(
            f"Read {seen.files_read:,} of {seen.files:,} files. Counts are scaled to the whole "
            "by file size, so they are rough, and miss what only the others hold."
            + " The last file was not read to its end, so they are too low."
            * seen.cut_short
        )
    for (format_, document), files in seen.kinds.most_common():
        yield f"Files read as {format_}: {files:,}. A document is {document}."
    if seen.skipped:
        yield listed("Skipped", seen.skipped, 5)
    if seen.unmatched_metadata:
        yield paragraph(seen.unmatched_metadata)
    if seen.documents:
        words = seen.estimate(sum(counts.total() for counts in seen.words.values()))
        documents = seen.estimate(seen.documents.total())
        yield f"Documents: {documents:,}, with any duplicates. Words: {words:,}."
