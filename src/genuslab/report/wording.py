"""The words that the page and its figures use for the tables' values."""

STUDY_TITLES = {"ndl": "NDL", "instance_vectors": "Instance vectors", "bert": "BERT"}
CLASS_NAMES = {
    "generic_masculine": "generic",
    "specific_masculine": "masculine",
    "specific_feminine": "feminine",
}


def comparison_name(comparison: str) -> str:
    return " ~ ".join(CLASS_NAMES.get(each, each) for each in comparison.split("~"))


def condition_name(condition: str) -> str:
    kind, _, words = condition.partition("_")
    return f"±{words} words" if kind == "window" else condition.replace("_", " ")
