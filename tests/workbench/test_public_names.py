import inspect
import re

import pytest

import genuslab
from genuslab import evaluation
from genuslab.report import pictures

PUBLIC = [
    *(getattr(genuslab, name) for name in genuslab.__all__),
    *(getattr(genuslab.Vectors, name) for name in vars(genuslab.Vectors) if name[0] != "_"),
    *(getattr(evaluation, name) for name in evaluation.__all__),
    *(each for name, each in vars(pictures).items() if name.startswith("word_")),
]


@pytest.mark.parametrize("function", list(filter(inspect.isfunction, PUBLIC)))
def test_a_public_function_explains_its_arguments_and_result(function):
    text, signature = inspect.getdoc(function), inspect.signature(function)
    assert set(signature.parameters) - {"self"} <= set(re.findall(r"\w+", text))
    assert signature.return_annotation is None or "return" in text.lower()
