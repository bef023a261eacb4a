"""The closed word classes of English, in lower case."""

_DETERMINERS = "a an the this that these those each every all some any no such another"
_PRONOUNS = """i me my mine myself you your yours yourself yourselves he him his himself she her
    hers herself it its itself we us our ours ourselves they them their theirs themselves who whom
    whose which what someone anyone nobody something anything nothing"""
_PREPOSITIONS = """about above across after against along among around at before behind below
    beside between beyond by despite down during for from in into of off on onto out over since
    through to toward towards under until up upon with within without"""
_CONJUNCTIONS = """although and as because but either if neither nor or than though unless whereas
    whether while"""
_PARTICLES = "also here how not n't so then there too when where why 's"
_AUXILIARIES = """am is are was were be been being have has had having do does did can could may
    might must shall should will would ca wo 'm 're 've 'd 'll"""

ENGLISH_FUNCTION_WORDS = frozenset(
    spelling
    for words in (_DETERMINERS, _PRONOUNS, _PREPOSITIONS, _CONJUNCTIONS, _PARTICLES, _AUXILIARIES)
    for word in words.split()
    for spelling in (word, word.replace("'", "’"))
)
