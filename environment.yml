# From the repository's root: conda env create --file environment.yml
name: genuslab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  # Snakemake is not on conda-forge, so the pinned stack comes from pip.
  - pip:
      - --constraint constraints.txt
      - --editable .
