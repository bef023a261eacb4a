# The demo. Its corpora are synthetic: generated from a small grammar, with known answers planted.
# config/README.md explains every setting.
name: demo

demo:
  male_share: 0.8

change:
  first_year: 1500
  last_year: 1699

fasttext:
  buckets: 50000

bert:
  max_mentions: 450
