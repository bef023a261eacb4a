"""What the Snakemake rules need: the plan of a run, its steps and its launch."""
