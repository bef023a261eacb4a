"""The closed word classes of German and English, in lower case.

spaCy's stop list will not do: it holds content words such as *Jahr*, *Mensch* and *Recht*.
"""

_DECLINED = "ein kein mein dein sein ihr unser euer eur dies jen jed welch manch solch all"
_ENDINGS = ("", "e", "em", "en", "er", "es")

_ARTICLES = "der die das des dem den dessen deren denen derer"
_PRONOUNS = """ich mich mir du dich dir er ihn ihm sie es wir uns euch ihnen sich man wer wen wem
    wessen was jemand niemand etwas nichts einander derselbe dieselbe dasselbe"""
_PREPOSITIONS = """ab am an ans auf aufs aus außer bei beim bis durch für fürs gegen gegenüber
    hinter im in ins mit nach neben ohne seit statt trotz über um ums unter vom von vor während
    wegen wider zu zum zur zwischen"""
_CONJUNCTIONS = """aber als bevor bzw. da damit dass daß denn doch entweder falls indem nachdem ob
    obwohl oder sobald sondern sowie sowohl und weder weil wenn wie"""
_PARTICLES = """auch dabei dadurch dafür dagegen daher dann daran darauf daraus darin darüber darum
    davon dazu dort hier ja nicht noch nun nur schon so wann warum wo"""
_AUXILIARIES = """bin bist ist sind seid sei seien war warst waren wart wäre wären gewesen habe hab
    hast hat haben habt hatte hattest hatten hätte hätten gehabt werde wirst wird werden werdet
    wurde wurden ward würde würden worden geworden darf darfst dürfen durfte durften dürfte kann
    kannst können könnt konnte konnten könnte könnten mag magst mögen mochte möchte möchten muss
    muß musst müssen musste mußte mussten müsste müssten soll sollst sollen sollt sollte sollten
    will willst wollen wollt wollte wollten"""
_OLD_SPELLINGS = """vnd vnnd unnd vnde vnt daz dz ez auff vff vf auß vß vs zuo zů jn jm jr jhr jhm
    jhn jch yhr yhm yhn ir sy nit nitt vber vmb umb vnter vns vnser bey sey seyn sin min din mitt"""

FUNCTION_WORDS = frozenset(
    [stem + ending for stem in _DECLINED.split() for ending in _ENDINGS]
    + f"{_ARTICLES} {_PRONOUNS} {_PREPOSITIONS} {_CONJUNCTIONS} {_PARTICLES}".split()
    + f"{_AUXILIARIES} {_OLD_SPELLINGS}".split()
)


_ENGLISH = """a an the this that these those each every all some any no such another
    i me my mine myself you your yours yourself yourselves he him his himself she her hers herself
    it its itself we us our ours ourselves they them their theirs themselves who whom whose which
    what someone anyone nobody something anything nothing
    about above across after against along among around at before behind below beside between beyond
    by despite down during for from in into of off on onto out over since through to toward towards
    under until up upon with within without
    although and as because but either if neither nor or than though unless whereas whether while
    also here how not n't so then there too when where why 's
    am is are was were be been being have has had having do does did can could may might must shall
    should will would ca wo 'm 're 've 'd 'll"""

ENGLISH_FUNCTION_WORDS = frozenset(_ENGLISH.split() + _ENGLISH.replace("'", "’").split())
