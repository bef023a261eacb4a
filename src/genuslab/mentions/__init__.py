"""Role nouns: their paradigms, their mentions and the mentions' classes."""
