ndl_cues:
  row: anchors and cue of the class vectors
  columns:
    study:
    condition:
    anchors:
    cue: a noun, or a feature such as `<generic>`
    events: sentences with this cue
    all_events: all sentences that were learned
    outcomes: the vectors' length
ndl_shuffle_test:
  row: number
  columns:
    number:
    value: generic~masculine minus generic~feminine with the real labels
    shuffled_mean: its mean over the retrainings with shuffled labels
    shuffled_low: lower end of their middle 95%
    shuffled_high: its upper end
    p: two-sided p value of the real value among them
    permutations: how many retrainings
    nouns:
    note:
ndl_shuffles:
  row: retraining and number
  columns:
    permutation: the retraining's number
    number:
    value: its generic~masculine minus generic~feminine
ndl_own_cues:
  row: number
  columns:
    number:
    value: &difference "`generic` minus `mixed`"
    low:
    high:
    p: &p two-sided p value of the t-test over nouns
    generic: &generic the generics' cosine with men minus that with women
    mixed: &mixed the same of a reference class, half men and half women
    nouns:
    mentions:
    finding: "`leans male`, `leans female`, `no lean shown` or `cannot be told`, by the interval"
    note:
ndl_own_cues_by_noun:
  row: noun and number
  columns: {noun: , number: , mentions_a_class: mentions that each of the four classes was learned from, generic: *generic, mixed: *mixed}
ndl_own_cues_by_group:
  row: group and number
  columns:
    variable: a column of `modern.group_by`
    group: one of its values
    number:
    value: *difference
    low:
    high:
    p: *p
    p_holm:
    generic: *generic
    mixed: *mixed
    nouns:
    mentions:
    finding: "`leans male`, `leans female`, `no lean shown` or `cannot be told`, by the corrected p value"
    note:
ndl_measures:
  row: noun, number and class
  columns:
    noun:
    number:
    class:
    form: the nominative whose vector is predicted
    cor_target: correlation of the predicted and the true vector
    density: the prediction's mean correlation with the 8 nearest true vectors
    l2norm: the prediction's length
    stereotypicality: the noun's rating, if `ndl.stereotypicality` names a file
ndl_regression:
  row: model, number and predictor
  columns:
    model: &regression "`measures` or `with_stereotypicality`"
    number:
    term: the predictor
    chi_square: likelihood ratio of the model against that without it
    df: its degrees of freedom
    p: its p value
    p_holm:
    deviance: the whole model's
    rows: forms in the model
    note:
ndl_coefficients:
  row: model, number, class and predictor
  columns:
    model: *regression
    number:
    class:
    term: the predictor
    estimate: in log odds against the feminine
    se: its standard error
