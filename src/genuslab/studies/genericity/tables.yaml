male_share:
  row: study, condition and number, with matched anchors
  columns: &share
    study:
    condition:
    number:
    share: &value the male share, where 0.5 is parity and 1 like the men; empty if its interval is wider than 1
    low: &low lower end of Fieller's 95% interval; `-inf` if it is unbounded
    high: &high its upper end; `inf` if it is unbounded
    separation: &separation how far the vectors set men and women apart, as a mean over nouns
    nouns:
    mentions:
    note:
    p: &p two-sided p value against 0.5
    p_holm:
    finding: &lean "`leans male`, `leans female`, `no lean shown` or `cannot be told`"
    men_among_named: share of men among the people whom the nouns name, as a mean over nouns
    context: &context the condition without its masking
    masking: &masking "`plain`, `no_phrase` or `no_phrase_no_pronouns`"
male_share_unmatched:
  row: study, plain condition and number, with unmatched anchors
  columns: *share
male_share_by_noun:
  row: study, condition, number and noun, with matched anchors
  columns: &noun_share
    study:
    condition:
    number:
    noun:
    share: the noun's male share; empty if its interval is wider than 1
    low: lower end of its 95% interval, from a jackknife over people; `-inf` if it is unbounded
    high: its upper end; `inf` if it is unbounded
    lean: the share's numerator
    separation: its denominator, how far the vectors set men and women apart
    men: different men in its anchor
    women: different women in its anchor
    mentions:
    note:
    men_among_named: share of men among the people whom the noun names
male_share_by_noun_unmatched:
  row: study, plain condition, number and noun, with unmatched anchors
  columns: *noun_share
similarity:
  row: study, condition, number and comparison, with matched anchors
  columns: &similarity
    study:
    condition:
    number:
    comparison:
    value: the two classes' mean cosine, as a mean over nouns
    low:
    high:
    published: the study's own value; those of the instance vectors have no number, so they stand beside both
    nouns:
    mentions:
    note:
similarity_unmatched:
  row: study, plain condition, number and comparison, with unmatched anchors
  columns: *similarity
similarity_by_noun:
  row: study, condition, anchors, noun, number and comparison
  columns: {study: , condition: , anchors: , noun: , number: , comparison: , value: the two classes' mean cosine, mentions: }
contrasts:
  row: study, condition, anchors and number
  columns:
    study:
    condition:
    anchors:
    number:
    value: &contrast generic~masculine minus generic~feminine, as a mean over nouns
    low:
    high:
    p_t: &p_t two-sided p value of the paired t-test
    p_holm:
    p_wilcoxon: two-sided p value of Wilcoxon's signed-rank test
    nouns:
    nouns_above_0: nouns whose difference is above 0
    finding: "`replicates`, `does not replicate`, `reversed` or `cannot be told`, by the interval and the published value"
    note:
contrasts_by_group:
  row: study, condition, anchors, group and number
  columns:
    study:
    condition:
    anchors:
    variable: &variable a column of `modern.group_by`
    group: &group one of its values
    number:
    value: *contrast
    low:
    high:
    p_t: *p_t
    p_holm:
    nouns:
    mentions:
    finding: "`replicates`, `reversed` or `cannot be told`, by the corrected p value"
    gap_value: the group's contrast minus the mean of the other groups', as a mean over the nouns that they share
    gap_low: lower end of its 95% interval
    gap_high: its upper end
    gap_p: two-sided p value of its t-test
    gap_p_holm: that p value after Holm's correction
    shared_nouns: the group's nouns that another group has too
    note:
male_share_by_group:
  row: study, condition, anchors, group and number
  columns:
    study:
    condition:
    anchors:
    variable: *variable
    group: *group
    number:
    share: *value
    low: *low
    high: *high
    separation: *separation
    nouns:
    mentions:
    note:
    p: *p
    p_holm:
    finding: *lean
    context: *context
    masking: *masking
beta_regression:
  row: study, condition, anchors, number and term
  columns:
    study:
    condition:
    anchors:
    number:
    term: "`intercept`, which is generic~masculine, or a comparison's difference from it"
    estimate: in logits of (1 + cosine) / 2
    se: its standard error, clustered by noun
    low:
    high:
    p: two-sided p value
    p_holm:
    nouns:
    note:
tsne:
  row: point on a map
  columns:
    study:
    condition:
    anchors:
    point: &point its number within study and condition
    noun:
    number:
    class:
    x: its place from left to right, without a unit
    y: its place from bottom to top
    perplexity: the one that t-SNE used
tsne_mentions:
  row: point that is a mention
  quotes_corpus: true
  columns: {study: , condition: , point: *point, doc_id: , sentence: , start: , end: }
label_sources:
  row: study, condition and anchors
  columns: {study: , condition: , anchors: , people: mentions in the contrasts that people labelled, rules: those that the rules labelled, sampled: all sampled mentions with a vector; a noun that lacks a class enters no contrast}
contexts:
  row: study and condition
  columns:
    study:
    condition:
    mentions:
    without_vector: mentions left out for having no word with a vector in their window
    words: words in all windows
    words_outside_vocabulary: those of them that the model was not trained on
    cut: BERT's contexts that were too long, and were cut around the mention
