"""Reading, tokenising and storing text."""
