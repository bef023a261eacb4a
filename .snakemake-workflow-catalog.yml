usage:
  mandatory-flags:
    desc: Start Snakemake from the environment that environment.yml describes, since the rules call genuslab.
  software-stack-deployment:
    conda: true
  report: true
