# The words by which genuslab tells number and personhood without a parse.
# Each entry is a regular expression for a whole word, and a space separates its alternatives.

# Frequent role nouns that the lexicon lacks. They are written as they are.
more_nouns: >-
  Republikaner Epidemiologe Palästinenser Haushälter Repräsentant Praktiker Reservist Follower Gamer
  Esoteriker Bestatter Hinweisgeber Aufstocker Grenzgänger Gestalter Pensionär Pragmatiker Ethiker
  Heimkehrer Babyboomer Anlieger Erwerber Essayist Rezipient Drittklässler Viertklässler

# Nouns, in lower case. ".*" lets a compound go by its head.
no_role: >-
  .*ling .*fan .*mensch .*mutant .*bundesrat .*ministerrat .*nationalrat kiste live lappe heide wart
  ase lase kete kure wane wote enze nenze aware manse doktor junior vize narr .*zwanziger konkreter
  .*maschinenbauer .*erbringer
  .*(impfstoff|beitritts|abstiegs)-?kandidat .*(mittel|desinfektions|seifen|wasser)spender
  .*(markt|branchen|tabellen|reise)führer .*(rekord|export(welt)?)meister .*spitzenreiter .*vorreiter
  .*koalitionspartner .*(handels|bündnis|sozial|tarif|regierungs|werte|kooperations|vertrags)partner
  .*-partner .*ampelpartner .*anrainer .*aggressor
  .*(halb|ab|licht|supra|strom|wärme|karriere|tritt|dreh|ton|strick|feuer|ei|harn)leiter
# Their masculine is mostly a body or a thing. mentions/noun_types.py has further ones.
doubtful: >-
  partner .*sponsor .*investor erbe kicker ratgeber .*(stadt|gemeinde|betriebs|personal|aufsichts|regierungs)rat
# Their masculine in -n is mostly a country or a coin.
country: >-
  pole .*bayer .*sachse .*hesse schwede ungar .*franke .*schwabe .*preuße .*westfale .*pommer böhme
# Before a noun, they are adjectives: der Berliner Senat.
place: >-
  .*(burg|berg|dorf|heim|furt|städt|feld|bach|brück|kirchen|hagen|haus|häus|länd|ring|dam|pest)er
  .*(berlin|münch|münchen|wien|paris|schweiz|köln|leipzig|weimar|london|mainz|genf|brüssel|tübing)er
  .*(aachen|gaden|dortmund|bonn|hongkong|dresdn|dresden|moskau|kiel|karlsruh|passau|tirol|götting)er
  (brem|washington|chemnitz|zürch|zürich|prag|madrid|cottbus|harz|braunschweig|lübeck|essen|turin)er
  (stockholm|rostock|beirut|bochum|erlang|hanau|ulm|kairo|lausitz|tri|trier|wiesbaden|linz|jena)er
  (athen|oslo|tokiot|schwerin|hallens|basel|basl|bern|stuttgart|singapur|leverkusen|gießen|aalen)er
  (wuppertal|hannoveran|münsteran|elsäss|nassau|worms|aargau|tessin|soling|antwerpen|florentin)er
  .*pfälzer .*(münchn|kärntn|graz|kassel|mailänd|kiew|peking|york|warschau|koblenz|liechtenstein)er
# Without an article, they are names.
surname: >-
  müller fischer schneider weber koch bauer schäfer schreiber reiter springer fiedler kaufmann
  binder franke hesse böhme bayer graf herzog könig kaiser vogt schuster krämer köhler maurer jäger
  geiger gerber ritter metzger schreiner förster mohr hirte schütze steinmetz turner töpfer schenker
  hauptmann seiler schäffler schiffer schnitzer glöckner zöllner sattler färber brauer meister wirt
  (hof|bern)reiter (schu|schuh|nonne|krum|wannen)macher .*(neu|neuge|gegen|schmid|hof|becken|karren)bauer
  segmüller .*-(kaiser|müller|brömer|fischer|schneider|weber|koch|bauer|schäfer|könig) boehringer kleinwächter
  weisgerber bretschneider baumgärtner
# Said alone between commas, they address the audience.
audience: kollege genosse

# Neighbouring words, in lower case.
greeting: (lieb|wert|geehrt|verehrt|hochverehrt|geschätzt)e[rn]? hallo
connector: und oder bzw\.? beziehungsweise sowie wie noch als u\. [,/&(+]
within_pair: (lieb|wert|geehrt|verehrt)e[rn]? jede\w? ein(e[mnr]?)? sehr natürlich
# These determiners show the number.
singular: >-
  (k?ein|[mds]ein|ihr|unser|euer|eur|irgendein)(e[ms])? (irgend)?einen pro je
  (dies|jen|jed|welch|manch)e[ms]
  jede[rn] de[ms] (dem|des)selben derselbe derjenige zum vom beim am im
plural: >-
  die(selben|jenigen)? (kein|[mds]ein|ihr|unser|eur|dies|jen|welch|solch|manch)e
  (kein|[mds]ein|ihr|unser|eur|solch)er (all|beid|viel|einig|mehrer|etlich|zahlreich|sämtlich)e[rn]?
  (zwei|drei)(er)? vier fünf sechs sieben acht neun zehn elf zwölf \w*(zehn|zig|ßig) paar
  \w*(hundert|tausend|dutzend)(e[rn]?)? \w*million(en)? (?!(1|(19|20)\d\d)$)\d+(\.\d{3})*
# "den Kollegen" is one or many, and so is "der Lehrer".
den: den(selben|jenigen)? (kein|[mds]ein|ihr|unser|eur|dies|jen|welch)en
der: der dieser jener
dative: mit von bei zu aus nach gegenüber unter zwischen vor seit samt außer laut neben hinter
accusative: für gegen durch ohne um über auf an
genitive: >-
  wegen seitens zugunsten zulasten aufgrund trotz statt anstelle angesichts bezüglich hinsichtlich
  einschließlich inklusive mithilfe innerhalb vonseiten eine[rmns]? keine[rmn]? jede[rmn]? viele[n]?
  einige[n]? manche[n]? wenige mehrere etliche zwei drei vier fünf \d\d?\d? % \w+ung(en)? ziel
  .*zahl .*teil aufgabe
# Around a noun without an article, they show that it is said of one person.
copula: bin bist ist war sei wäre wird wurde werde bleibt blieb
plural_subject: >-
  wir uns euch sind seid waren seien wurden werden haben müssen können wollen sollen
  mehr weniger unser(e[mnr]?)?
singular_verb: >-
  sagte? hat(te)? ist war will wollte kann konnte muss musste soll sollte wird wurde erklärte? meinte?
  betonte? forderte? sprach spricht sieht sah warnte? glaubt findet
of: des der eines einer von für am an im bei beim
possessive: ([mds]ein|ihr)(e[ms])? [mds]einen
inflected: .{2,}e[mnrs]?
opens_attribute: \d+ in im am vom von mit bei aus nach seit vor für
# These are adjectives also with a capital letter: der Regierende Bürgermeister.
capital_adjective: (\w+(ierend|führend|isch|lich|ional)|erst|zweit|hoh|frei|groß|neu|oberst)e[mnr]?
# A word that ends so is taken for a common noun, and any other for a name.
common_noun: .*(e[nlr]?|ung|heit|keit|ion|schaft|tät|nis|um|s|ht|ft|tz)
# These only end like adjectives.
adverb: >-
  heute gerade immer wieder lieber weiter eben bisher anderem zudem außerdem trotzdem seitdem weniger
  früher später leider sicher öfter häufiger eher seither vorher
# These may stand between an article and its adjective.
degree: sehr ganz besonders noch nicht schon bereits eher meist oft gut neu hoch \w+(lich|isch|ig|ell|iv|al) [„"»«“‚]
