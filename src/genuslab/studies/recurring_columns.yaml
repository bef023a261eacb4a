# A column that has no meaning in its own tables.yaml has the one that stands here.
study: "`ndl`, `instance_vectors` or `bert`"
condition: "`shared_cues` (NDL), `window_<n>`, `sentence` or `paragraph`; if masked, with `_no_phrase` or `_no_phrase_no_pronouns` added"
anchors: "`matched` if men and women were picked by the same signs, else `unmatched`"
noun: the role noun, in its masculine citation form
number: "`singular` or `plural`"
class: the mention's class, such as `generic_masculine`, `specific_masculine` or `specific_feminine`
comparison: two classes joined by `~`
low: lower end of the estimate's 95% interval
high: upper end of the estimate's 95% interval
p_holm: the p value after Holm's correction
nouns: how many nouns the row rests on
mentions: how many mentions the row rests on
note: why a figure is missing, or what weakens it
target: the noun of study 1, as in your list of targets
period: first and last year, as in `1500-1549`
later_period: the period that `period` is compared with
corpus: "`historical`, `modern` or `substitutes`"
file: the corpus file's name, with as many of its folders as tell it from the others
doc_id: the document's name in its file
title: the document's title
year: the document's year
source: the author or else the work, or the value of the column that `change.source` names
sentence: the mention's sentence
start: where the mention starts in the sentence, in characters from 0
end: where it ends, that character excluded
form: the word as the text spells it
left: the text before the word
right: the text after the word
