periods:
  row: period
  columns:
    period:
    documents: documents dated within it
    words: their words
    vocabulary: words with a vector
    note: why it has no model
targets:
  row: target and period
  columns:
    target:
    period:
    tokens: the target's tokens, in all spellings
    note:
neighbours:
  row: target, period and rank; a target without a vector has one row without a rank
  columns:
    target:
    period:
    rank: &rank 1 is the nearest
    word: &word the neighbour
    similarity: &similarity its cosine with the target, as a mean over the seeds
    stability: &stability share of the seeds that have it in their own list; empty with one model
    tokens: the target's tokens in the text that the model saw
    note:
neighbours_without_source:
  row: target, period and rank, where one source supplies over half of the tokens and is left out
  columns:
    target:
    period:
    rank: *rank
    word: *word
    similarity: *similarity
    stability: *stability
    source:
    supplied: the target's tokens in that source
    tokens: the target's tokens without that source
    note:
target_sources:
  row: target, period and source or genre
  columns:
    target:
    period:
    kind: "`source` or `genre`"
    name: which one
    tokens: the target's tokens in it
    documents: its documents with the target
    share: its share of the target's tokens in the period
change_scores:
  row: target, pair of periods and measure
  columns: &scores
    target:
    period:
    later_period:
    measure: &measure "`cosine` of the word with itself after alignment, or `overlap` of its neighbours"
    value: the score; lower is more change
    control_median: the median score of words of like frequency
    rank: among the target and its control words, where 1 changed most
    controls: how many control words
    p: the rank over controls + 1
    p_holm:
    shuffled_low: lowest score after documents were shuffled between the periods
    shuffled_high: highest such score
    shuffles: how many shuffles
    finding: "`stands out`, `does not stand out`, `rests on one source`, or `cannot be told` if it could never have stood out"
    note:
    rank_without_source: the rank again without the sources that supply most tokens; only for a score that stands out with them
change_ratings:
  row: measure
  columns:
    period:
    later_period:
    measure: *measure
    spearman: correlation with people's ratings; positive if words rated as more changed score lower
    p: its two-sided p value
    words: rated words with a vector in both periods
    rated_words: all rated words
    note:
change_ratings_by_word:
  row: rated word
  columns:
    word: as in the file of ratings
    cosine: its cosine with itself after alignment
    overlap: share of its neighbours that it keeps
    note:
concordance:
  row: randomly drawn line of a target in a period
  quotes_corpus: true
  columns: {target: , period: , year: , source: , doc_id: , title: , left: , form: , right: }
neighbour_lines:
  row: randomly drawn line of a neighbour in its period
  quotes_corpus: true
  columns: {period: , word: the neighbour, year: , source: , doc_id: , title: , left: , form: , right: }
target_similarity:
  row: period and pair of targets
  columns:
    target:
    other: the second target
    period:
    similarity: their cosine, as a mean over the seeds
published_neighbours:
  row: neighbour of Magd in the published study
  columns:
    published_period: the study's period
    published_rank: its rank there
    word: as the study spells it
    period: our period that holds the middle of theirs
    rank: its rank among all our words
    similarity: its cosine with Magd here
    vocabulary: words with a vector in our period
    note:
neighbours_other_models:
  row: further model, target, period, source left out and rank
  columns:
    model: &other one of `change.other_models`
    target:
    period:
    without: the source that was left out, if any
    rank: 1 is the nearest
    word: the neighbour
    similarity: its cosine with the target
    shared: whether the main model's list has it too
change_scores_other_models:
  row: further model, target, pair of periods and measure
  columns:
    <<: *scores
    model: *other
lean:
  row: period
  columns:
    period:
    lean: the list's mean distance from the words for men, less that from the words for women; above 0 is nearer to women
    low: lower end of the lean's 95% bootstrap interval
    high: its upper end
    change: the lean less the first period's
    change_low: lower end of that change's interval
    change_high: its upper end
    baseline: the lean of random words that all periods share
    relative: the lean less the baseline
    relative_low: lower end of the relative lean's interval
    relative_high: its upper end
    relative_change: the relative lean less the first period's
    relative_change_low: lower end of that change's interval
    relative_change_high: its upper end
    words: words of the list that every period has
    coverage: their share of the list
    women: words for women that every period has
    men: words for men that every period has
    seeds: the period's models
    note:
lean_by_word:
  row: period and listed word
  columns:
    period:
    word: as in the list
    spelling: its most frequent spelling in the period
    lean: its lean, as a mean over the seeds; above 0 is nearer to women
    lowest: the lowest of the seeds' leans
    highest: the highest
    counted: whether every period has it, so that it enters the list's lean
lean_missing:
  row: period and word without a vector there
  columns:
    period:
    list: "`words`, `women` or `men`"
    word: as in the list
    reason: why it has no vector
