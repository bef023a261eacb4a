"""The toolkit for word vectors: tests of their quality, and substitutes for a word in context."""
