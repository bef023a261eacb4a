# The studies at the papers' scale, on the official corpora. They are downloaded into the cache.
# docs/corpora.md says what was and was not tested. config/README.md explains every setting.
name: papers

historical:
  # ReF and the DTA both have texts from 1600 to 1650, in different transcriptions, so a work that
  # is in both would not show as a duplicate. Each period therefore takes one of the two.
  files:
    # Referenzkorpus Frühneuhochdeutsch 1.0.2, CC BY-SA 4.0. Its TigerXML (ref-up) is skipped.
    - url: https://zenodo.org/record/5793616/files/ReF-v1.0.2.tar.gz
      checksum: sha256:288a478d02de5796d14faa0b669879dc6bf67c47e2d7ee261815e15120b99f0e
      years: 1350-1599
      jobs: 4
    # Deutsches Textarchiv, core corpus, CC BY-SA 4.0.
    - url: https://www.deutschestextarchiv.de/media/download/dta_kernkorpus_2026-02-10.zip
      checksum: md5:5883b2cb334271c075e7143244206845
      years: 1600-1899
      jobs: 16

change:
  extra_periods: [1350-1549]

modern:
  files:
    # Leipzig Corpora Collection, a million news sentences. The checksum is recorded at first use.
    - url: https://downloads.wortschatz-leipzig.de/corpora/deu_news_2015_1M.tar.gz
  max_documents: 830000 # here a document is a sentence
