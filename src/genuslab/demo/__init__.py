"""The demo's synthetic corpora, with known answers planted in them."""
