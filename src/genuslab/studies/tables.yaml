findings:
  row: published finding, in one condition and number
  columns:
    study: "`change`, `ndl`, `instance_vectors` or `bert`"
    paper: who published it
    published_finding: what they found
    condition: the context, or in study 1 the two periods
    number:
    published: their generic~masculine minus generic~feminine, where they give figures
    value: ours, with matched anchors in plain text
    low:
    high:
    ours: our result as the report words it
    verdict: "`replicates`, `does not replicate`, `cannot be told` or `not run`"
    note:
    approximation: whether it rests on labels by rule
    synthetic: whether the text is the demo's
columns:
  row: column of a table in this folder
  columns:
    table: the file's name without `.tsv`
    row: what that table has a row for
    column: the column's name
    meaning: what it holds
corpora:
  row: file or member of an archive
  columns:
    corpus:
    file:
    documents: documents that were kept
    parts: the same, with each block counted that stands in for a document of a long file
    words: their words
    first_year: the earliest document's
    last_year: the latest document's
    undated_documents: kept documents without a year
    unused_documents: historical documents that fall in no period
    duplicate_documents: documents that repeat another
    excluded_documents: documents left out by `max_documents` or a download's `years`
    format: the format that it was read as
    document: what a document is there
    archive: &archive the archive that holds it, if any
undated:
  row: kept document without a year
  columns: {corpus: , file: , doc_id: , title: }
duplicates:
  row: document that repeats another
  columns:
    corpus:
    file:
    doc_id:
    title:
    year:
    original_file: the other's file
    original_doc_id: the other's name
    dropped: whether it was left out
skipped_files:
  row: file that was not read
  columns: {corpus: , file: , archive: *archive, reason: what the file is}
downloads:
  row: address
  columns: {corpus: , url: the address, checksum: that of the file, checksum_from: "`config` or `first use`"}
