"""Word vectors, and one module a model."""
