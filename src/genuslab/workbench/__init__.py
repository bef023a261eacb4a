"""Tests of word vectors, which `genuslab.evaluation` offers to users, and substitutes."""
