"""Words that could stand for a word in its context."""
