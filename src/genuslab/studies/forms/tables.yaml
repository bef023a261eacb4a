forms:
  row: group, number and form
  columns:
    variable: &variable a column of `modern.group_by`, or empty for the whole corpus
    value: &value the group's value in that column, which is empty for documents without one
    number:
    form: &form "`masculine`, `feminine`, `pair`, `star`, `colon`, `underscore`, `capital_i`, `slash`, `brackets`, `other_sign`, `participle` or `neutral`"
    count: &count how many references have this form
    share: &share their share of `references`
    low:
    high:
    per_million: &rate "`count` in a million words of the group"
    references: &references all references of the group in this number
    clusters: &clusters how many documents, or values of `forms.cluster`, these come from
    feminine_first: &first how many of the pairs start with the feminine
form_addresses:
  row: group, number and form of address, which no other table counts
  columns: {variable: *variable, value: *value, number: , form: *form, count: *count, share: *share, low: , high: ,
    per_million: *rate, references: *references, clusters: *clusters, feminine_first: *first}
forms_by_year:
  row: group, year, number and form, if `modern.group_by` has `year` and another column
  columns: {variable: *variable, value: *value, year: , number: , form: *form, count: *count, share: *share, low: , high: ,
    per_million: *rate, references: *references, clusters: *clusters, feminine_first: *first}
form_totals:
  row: group, year, number and sum of several forms
  columns:
    variable: *variable
    value: *value
    year: the year, or empty for all of the group's years
    number:
    form: "`inclusive` (all signs), or `gender_fair` (all but masculine and feminine)"
    count: *count
    share: *share
    low:
    high:
    per_million: *rate
    references: *references
    clusters: *clusters
form_nouns:
  row: role noun with at least 30 plurals
  columns:
    noun:
    count: how many of its plurals are gender-fair
    share: *share
    low:
    high:
    references: all of its plurals
    clusters: *clusters
form_differences:
  row: group, number and form that is tested
  columns:
    variable: a column of `modern.group_by`
    value: &group the group's value in that column
    number:
    form: &outcome "`gender_fair`, `masculine`, `feminine`, `pair`, `inclusive`, `participle` or `neutral`"
    estimate: the form's share in the group minus that in all other groups, within nouns
    low:
    high:
    p: &p the p value, with clustered errors
    references: *references
    clusters: *clusters
    note:
    p_holm: &holm the p value after Holm's correction over the variable's groups
form_trends:
  row: group, number and form that is tested
  columns:
    variable: *variable
    value: *group
    number:
    form: *outcome
    estimate: how much the form's share changes in a year, within nouns
    low:
    high:
    p: *p
    references: *references
    clusters: *clusters
    note:
    p_holm: *holm
