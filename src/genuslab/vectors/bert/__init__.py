"""Vectors of words in context, from BERT or a similar encoder."""
