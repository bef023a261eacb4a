"""From the steps' tables to those that the user gets."""

from genuslab.report.published import published_similarities
from genuslab.studies.results import Tables


def final_tables(tables: Tables) -> Tables:
    """`similarity` gets the published values, and its unmatched check a table of its own."""
    if "similarity" not in tables:
        return tables
    similarity = tables["similarity"].copy()
    after_interval = similarity.columns.get_loc("high") + 1
    similarity.insert(after_interval, "published", published_similarities(similarity))
    matched = similarity.pop("anchors") == "matched"
    return tables | {
        "similarity": similarity[matched],
        "similarity_unmatched": similarity[~matched],
    }
