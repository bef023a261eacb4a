evaluation:
  row: model, test file, section and measure
  columns:
    model: &bench one of `workbench.models`
    test: &test the test file's name
    section: a part of that file, or `all`
    measure: what `value` is, such as `spearman` or `accuracy`
    value: the score
    items: how many items were scored
    coverage: their share of all items
    note:
evaluation_missing:
  row: model, test file and word without a vector
  columns: {model: *bench, test: *test, word: as in the file, reason: why it has no vector}
