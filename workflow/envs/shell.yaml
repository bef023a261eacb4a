# A rule runs the genuslab that the Snakefile imported, so that both have the same code: see
# environment.yml for that. This is all else that a rule's command needs.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - coreutils
