"""The type `Vectors`, its files, and the models that make vectors of words and of their uses."""
