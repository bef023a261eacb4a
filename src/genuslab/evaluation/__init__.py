"""How good vectors are, and which way they lean."""
