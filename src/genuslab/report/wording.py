"""The words that the page and its figures use for the tables' values."""

from genuslab.studies.conditions import PLAIN, Condition

STUDY_TITLES = {"ndl": "NDL", "instance_vectors": "Instance vectors", "bert": "BERT"}
MASKING_NAMES = {
    "no_phrase_no_pronouns": "no phrase, no pronouns",
    "no_phrase": "no phrase (includes form)",
    "plain": "plain (includes form)",
}
CLASS_NAMES = {
    "generic_masculine": "generic",
    "specific_masculine": "masculine",
    "specific_feminine": "feminine",
}


def comparison_name(comparison: str) -> str:
    return " ~ ".join(CLASS_NAMES.get(each, each) for each in comparison.split("~"))


def context_name(context: str) -> str:
    kind, _, words = context.partition("_")
    return f"±{words} words" if kind == "window" else context.replace("_", " ")


def condition_name(name: str) -> str:
    condition = Condition.named(name)
    masking = "" if condition.masking == PLAIN else f", {MASKING_NAMES[condition.masking]}"
    return context_name(condition.context) + masking.removesuffix(" (includes form)")
