"""Each study is a folder here, and is named in `registry.py`. `study.py` says what one is."""
