# genuslab run CONFIG --profile slurm
# Put your cluster's own settings into a second profile: docs/cluster.md shows how.
executor: slurm
jobs: 100
# The most that one job may ask for.
cores: 4
# Each attempt gets twice the memory and time of the one before.
retries: 2
latency-wait: 60
show-failed-logs: true
slurm-init-seconds-before-status-checks: 10

# A GPU for BERT. Most clusters take the first line, and some only the second.
# set-resources:
#   encode:
#     gpu: 1
#     gres: "'gpu:1'"
