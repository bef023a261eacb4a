# The reference run. Its corpora are not part of genuslab: docs/reference-run.md names their sources.
name: open-corpora

historical:
  files: [../../shared/data/historical/*.tsv.xz]
  metadata: open-corpora-authors.tsv

change:
  extra_periods: [1350-1549]
  seeds: 3 # two fewer than the default, to save time
  other_models: [counts]
  ratings:
    file: ../../shared/data/historical/gold/durel.tsv
    periods: [1750-1799, 1850-1899]

modern:
  files: [../../shared/data/modern/*.tsv.xz, ../../shared/data/modern/*.conllu.xz]

senses:
  nouns: [Lehrer]

bert:
  contexts: [sentence] # paragraphs would cost more than all other contexts together
