# The words of the demo's synthetic corpora. Their order decides what a seed draws.

# The modern corpus.
role_nouns:  # singular, plural, the stem of the feminine, and whether it is declined weakly
  - [Anwalt, Anwälte, Anwält, false]
  - [Autor, Autoren, Autor, false]
  - [Bäcker, Bäcker, Bäcker, false]
  - [Chirurg, Chirurgen, Chirurg, true]
  - [Gärtner, Gärtner, Gärtner, false]
  - [Ingenieur, Ingenieure, Ingenieur, false]
  - [Koch, Köche, Köch, false]
  - [Musiker, Musiker, Musiker, false]
  - [Pilot, Piloten, Pilot, true]
  - [Polizist, Polizisten, Polizist, true]
  - [Richter, Richter, Richter, false]
  - [Zahnarzt, Zahnärzte, Zahnärzt, false]
also_surnames: [Bäcker, Gärtner, Koch, Richter]
first_names:
  masculine: [Andreas, Bernd, Christian, Daniel, Felix, Florian, Frank, Hans, Jens, Jonas, Jürgen,
    Klaus, Lukas, Markus, Martin, Matthias, Michael, Paul, Peter, Stefan, Thomas, Tobias, Uwe,
    Werner]
  feminine: [Anna, Barbara, Birgit, Christine, Claudia, Eva, Hanna, Heike, Julia, Karin, Katharina,
    Laura, Lena, Lisa, Monika, Nina, Petra, Renate, Sabine, Sandra, Sarah, Sophie, Susanne, Ursula]
# Surnames are made up, so that they name nobody in particular and each person has their own.
surname_stems: [Abben, Bellen, Dellen, Dorren, Emmer, Fellen, Gellen, Hemmer, Immen, Jessen, Kellen,
  Lemmer, Mellen, Nettel, Otten, Pellen, Quarren, Remmer, Sellen, Tessen, Ullen, Vellen, Wemmer,
  Zellen]
surname_endings: [beck, brink, dorf, feld, hagen, hausen, heim, hoff, horst, kamp, mann, rath, rode,
  stedt, witz]
times: [morgens, mittags, nachmittags, abends, montags, freitags, samstags, sonntags, im Frühling,
  im Sommer, im Herbst, im Mai]
afterwards: [danach, später, dann, anschließend]
verbs_with:
  accusative: [weckt, stört, überrascht, beobachtet]
  dative: [folgt, begegnet]
# Which topic goes with whom is arbitrary: the demo plants a difference, not a stereotype.
topics:
  men:  # the sea
    places: [am Hafen, am Kai, an der Küste, am Strand, an der Mole, in der Bucht, vor der Werft,
      am Leuchtturm, hinter dem Deich, am Steg, auf der Insel, am Meer]
    activities:
      - [flickt, flicken, neuter, nass, Netz]
      - [hisst, hissen, neuter, weiß, Segel]
      - [lichtet, lichten, masculine, rostig, Anker]
      - [teert, teeren, masculine, undicht, Kahn]
      - [vertäut, vertäuen, neuter, blau, Boot]
      - [schrubbt, schrubben, neuter, glitschig, Deck]
      - [räuchert, räuchern, masculine, salzig, Hering]
      - [steuert, steuern, feminine, wendig, Jolle]
      - [leert, leeren, feminine, voll, Reuse]
      - [lackiert, lackieren, feminine, rot, Boje]
    animals: [eine Möwe, eine Robbe, ein Seehund, ein Kormoran, eine Krabbe, ein Pelikan]
    events: [die Brandung rauscht, die Flut steigt, das Nebelhorn tutet, die Gischt spritzt,
      die Fähre wendet, die See tobt, ein Kutter schaukelt, eine Brise weht]
  women:  # the mountains
    places: [im Wald, am Gipfel, auf der Alm, im Gebirge, am Hang, im Tal, auf der Lichtung,
      am Gletscher, vor der Schlucht, am Pass, unter den Tannen, hinter dem Felsen]
    activities:
      - [schnürt, schnüren, masculine, schwer, Rucksack]
      - [spaltet, spalten, neuter, harzig, Holz]
      - [fällt, fällen, feminine, morsch, Fichte]
      - [schnitzt, schnitzen, masculine, knorrig, Wanderstock]
      - [melkt, melken, feminine, braun, Ziege]
      - [zieht, ziehen, masculine, hölzern, Schlitten]
      - [hütet, hüten, neuter, zottig, Schaf]
      - [sattelt, satteln, neuter, störrisch, Maultier]
      - [heizt, heizen, feminine, einsam, Hütte]
      - [sammelt, sammeln, neuter, dürr, Reisig]
    animals: [eine Gämse, ein Murmeltier, ein Steinbock, ein Luchs, eine Eule, ein Hirsch]
    events: [der Wildbach plätschert, der Schnee schmilzt, ein Specht klopft, das Laub raschelt,
      eine Lawine donnert, das Geröll rutscht, ein Adler kreist, der Enzian blüht]
  neutral:  # the town
    places: [am Bahnhof, auf dem Markt, vor dem Rathaus, in der Altstadt, im Park, am Brunnen,
      an der Haltestelle, vor dem Kino]
    activities:
      - [liest, lesen, feminine, neu, Zeitung]
      - [trinkt, trinken, masculine, heiß, Kaffee]
      - [parkt, parken, neuter, klein, Auto]
      - [bezahlt, bezahlen, feminine, offen, Rechnung]
      - [isst, essen, neuter, belegt, Brötchen]
      - [öffnet, öffnen, masculine, bunt, Schirm]
    animals: [eine Taube, ein Dackel, ein Spatz, eine Katze]
    events: [ein Taxi hupt, die Straßenbahn klingelt, eine Ampel blinkt, der Bus hält]

# The historical corpus.
adverbs: [oft, gern, nun, wieder, täglich, heute, bisweilen, abermals]
# Ten companions each, so that they fill a target's ten nearest neighbours.
companies:
  maidens:
    target: die Jungfrau
    companions: [die Braut, die Nonne, die Novizin, die Heilige, die Pilgerin, die Märtyrerin,
      die Klausnerin, die Äbtissin, die Begine, die Büßerin]
    adjectives: [reine, keusche, fromme, zarte, selige, demütige]
    predicates: [betet den Rosenkranz, singt den Psalm, trägt den Schleier, preist den Himmel,
      entzündet die Kerze, empfängt den Segen]
    places: [im Kloster, vor dem Altar, in der Kapelle, im Kreuzgang, zur Vesper, in der Messe]
  servants:
    target: der Knecht
    companions: [die Köchin, der Diener, die Dienerin, der Kutscher, der Tagelöhner, die Wäscherin,
      der Hirt, die Spinnerin, der Drescher, die Melkerin]
    adjectives: [fleißige, faule, müde, starke, gehorsame, emsige]
    predicates: [füttert das Vieh, fegt den Boden, schleppt den Eimer, wendet das Heu,
      fordert den Lohn, scheuert den Kessel]
    places: [im Stall, in der Scheune, auf dem Hof, auf der Tenne, zur Ernte, am Brunnen]
  tavern:
    target: die Dirne
    companions: [die Gauklerin, der Spielmann, die Wirtin, der Zecher, die Tänzerin, der Vagabund,
      die Bettlerin, der Söldner, die Kupplerin, der Fiedler]
    adjectives: [freche, listige, trunkene, dreiste, lose, zerlumpte]
    predicates: [leert den Krug, wirft die Würfel, prellt die Zeche, mischt die Karten,
      verschüttet das Bier, stiehlt den Beutel]
    places: [in der Schenke, auf dem Jahrmarkt, in der Gasse, im Wirtshaus, um Mitternacht]
  kin:
    target: das Weib
    companions: [die Gattin, der Gatte, die Mutter, der Vater, die Witwe, der Schwager, die Muhme,
      der Oheim, die Base, der Vetter]
    adjectives: [treue, liebe, redliche, sparsame, betagte, besorgte]
    predicates: [teilt das Erbe, zählt die Mitgift, bricht das Brot, schaukelt die Wiege,
      bewirtet die Verwandtschaft, verschließt die Truhe]
    places: [im Haus, in der Stube, am Herd, nach der Hochzeit, bei der Taufe, in der Kammer]
  rulers:
    target: die Frau
    companions: [der Herr, die Herrin, die Gräfin, der Graf, die Fürstin, der Fürst, die Herzogin,
      der Herzog, die Königin, der König]
    adjectives: [gnädige, mächtige, edle, gestrenge, weise, reiche]
    predicates: [siegelt die Urkunde, verleiht das Lehen, erlässt die Steuer, verkündet das Urteil,
      schließt den Frieden, beruft den Rat]
    places: [auf der Burg, im Thronsaal, auf dem Landtag, in der Kanzlei, nach der Krönung]
  courtiers:
    target: das Fräulein
    companions: [der Junker, der Edelknabe, der Page, die Zofe, die Hofdame, die Prinzessin,
      der Prinz, der Kavalier, die Baronesse, die Komtesse]
    adjectives: [zierliche, artige, vornehme, eitle, anmutige, höfliche]
    predicates: [tanzt den Reigen, stimmt die Laute, verliert den Handschuh, liest das Sonett,
      bewundert die Perlen, streichelt den Falken]
    places: [im Lustgarten, beim Turnier, auf dem Balkon, beim Bankett, in der Laube]
  children:
    target: das Mädchen
    companions: [das Kind, der Knabe, der Bub, das Büblein, das Töchterlein, das Söhnlein,
      das Schulkind, die Enkelin, der Enkel, das Patenkind]
    adjectives: [kleine, muntere, fröhliche, neugierige, schüchterne, flinke]
    predicates: [treibt den Kreisel, sucht die Puppe, lernt das Alphabet, nascht den Honig,
      fängt den Ball, pflückt die Kirschen]
    places: [auf der Wiese, vor der Schule, am Bach, unter der Linde, auf dem Anger]
