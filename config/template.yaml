# Edit the two lines that start with "files". Then:
#   genuslab check config.yaml
#   genuslab run config.yaml
# Paths are relative to this file. They can name files, folders, archives or patterns.
name: my-study

# Present-day text, for the studies of the generic masculine. Delete both lines if you have none.
modern:
  files: [path/to/modern-texts]

# Dated text, for the study of change. Delete both lines if you have none.
historical:
  files: [path/to/historical-texts]

change:
  targets: targets.tsv  # the nouns to follow, with their spellings
  first_year: 1350
  last_year: 1899
  period_years: 50

nouns:
  file: role_nouns.txt  # the corpus's other frequent role nouns are added

# Sheets that people have labelled. `genuslab annotate write` makes one.
# labels:
#   files: [sheets/*.xlsx]
