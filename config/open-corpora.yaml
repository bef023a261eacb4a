# The reference run. Its corpora are not part of genuslab: docs/reference-run.md names their sources.
name: open-corpora

historical:
  files: [../../shared/data/historical/*.tsv.xz]

modern:
  files: [../../shared/data/modern/*.tsv.xz]

fasttext:
  epochs: 5

bert:
  max_mentions: 8000
