"""Loading a pipeline takes seconds, so the tests that parse share one."""

from functools import cache

import spacy


@cache
def _load(folder, exclude):
    return spacy.util.load_model(folder, exclude=exclude)


def load_once(monkeypatch):
    monkeypatch.setattr(spacy, "load", lambda folder, exclude: _load(folder, tuple(exclude)))
