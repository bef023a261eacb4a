nouns:
  row: role noun
  columns:
    noun:
    origin: "`list`, or `corpus` if it was added for being frequent"
    found_masculine: &masculine tokens of its masculine forms
    found_feminine_singular: &singular tokens of its feminine singular
    found_feminine_plural: &plural tokens of its feminine plural
    found_inclusive: &inclusive tokens of its inclusive forms
    found_adjectival: &adjectival tokens of a noun that is declined like an adjective
    found: &found all of its tokens
    parsed: those that were parsed and labelled
    generic_masculine: &in_class parsed tokens of this class
    specific_masculine: *in_class
    specific_feminine: *in_class
    pair: *in_class
    inclusive: *in_class
    name: *in_class
    undecided: *in_class
    homograph: parsed tokens that are another word of the same spelling
    note:
nouns_left_out:
  row: role noun with `nouns.min_tokens` tokens that is not studied, the most frequent first
  columns:
    noun:
    found_masculine: *masculine
    found_feminine_singular: *singular
    found_feminine_plural: *plural
    found_inclusive: *inclusive
    found_adjectival: *adjectival
    found: *found
    reason: why it was left out
classes:
  row: noun, number and compared class
  columns:
    noun:
    number:
    class:
    parsed: &parsed mentions that were parsed
    matched: &matched those in the matched sample
    unmatched: &unmatched those in the unmatched sample
    note: why the matched sample has none
evidence:
  row: class, number and evidence
  columns: {class: , number: , evidence: &evidence the sign that the label rests on, parsed: *parsed, matched: *matched, unmatched: *unmatched}
mentions:
  row: parsed mention
  quotes_corpus: true
  columns:
    file:
    doc_id:
    genre: the document's genre
    sentence:
    start:
    end:
    form:
    noun:
    gender: the form's grammatical gender
    number:
    class:
    evidence: *evidence
    referent: the surname of the person who is meant
    labelled_by: "`people` or `rules`"
    matched: whether it is in the matched sample
    unmatched: whether it is in the unmatched sample
    id: the id that a sheet and the saved vectors give it; a sentence that recurs in its document with other punctuation has it again
    year:
    title:
  further_columns: the document's value in a column of your metadata, with `own_` before a name that is taken
annotators:
  row: annotator
  columns: {annotator: &annotator who labelled, labels: their labels, used: those that are used}
label_problems:
  row: label that does not match the corpus as it is
  columns:
    file: &sheet the file of labels
    line: &line the label's row in it
    form:
    class:
    used: whether it is used even so
    status: what is amiss
agreement:
  row: scope
  columns:
    scope: all classes, or only the choice between generic and specific masculine
    alpha: Krippendorff's alpha, nominal
    mentions: mentions with two or more annotators
    note:
disagreements:
  row: label of a disputed mention
  quotes_corpus: true
  columns:
    mention: a number that the labels of one mention share
    annotator: *annotator
    class: the class that they gave
    number: the number that they gave
    referent: the referent that they gave
    file: *sheet
    line: *line
    doc_id:
    sentence:
    start:
    end:
    form:
confusion:
  row: two judges, and class that the first gave
  columns:
    first: an annotator, or `people` for their majority
    second: another annotator, or `rules`
    class: the class that the first gave
    generic_masculine: &given mentions among these to which the second gave this class
    specific_masculine: *given
    specific_feminine: *given
    pair: *given
    inclusive: *given
    name: *given
    undecided: *given
    no_person: *given
rule_scores:
  row: class and number that people gave
  columns:
    class:
    number:
    mentions:
    right: those where the rules agree
    wrong: those where they give another class
    abstained: those where they abstain
