"""Senses: clusters of one word's uses, for the targets and for the role nouns."""
