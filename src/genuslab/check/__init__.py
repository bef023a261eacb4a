"""What a run would find and could estimate, from a quick look at its corpora."""
