"""fastText (Bojanowski et al. 2017): word2vec with letter n-grams."""

from genuslab.vectors.models import word2vec

train = word2vec.train
