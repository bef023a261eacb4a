"""Tests of word vectors and of substitutes. `genuslab.evaluation` offers them to users."""
