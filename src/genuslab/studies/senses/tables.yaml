senses:
  row: cluster of a word's tokens; a word that was not clustered has one row without a sense
  columns:
    kind: &kind "`target` or `role_noun`"
    word: &word the word that was clustered
    sense: &sense the cluster's number; 1 is the largest
    tokens: the cluster's tokens
    share: their share of the word's sampled tokens
    documents: documents that they come from
    gap: z score of the word's weakest division; empty with one cluster
    context_words: the words most typical of its contexts
    substitutes: the words proposed most often in the word's place
    source: its largest source
    source_share: that source's share of its tokens
    form: its commonest form
    form_share: that form's share of its tokens
    note:
sense_shares:
  row: cluster in a group
  columns:
    kind: *kind
    word: *word
    group: &group a period, or a class and number
    sense: *sense
    tokens: the group's tokens in this cluster
    total: all of the group's sampled tokens
    share: tokens over total
sense_lines:
  row: clustered token
  quotes_corpus: true
  columns:
    kind: *kind
    word: *word
    sense: *sense
    rank: 1 is the cluster's most typical token
    typical: whether the report shows it
    group: *group
    source:
    doc_id:
    left:
    form:
    right:
