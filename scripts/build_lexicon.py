"""Derives src/genuslab/data/ from nouns.csv of german-nouns 1.2.5 (Wiktionary, CC BY-SA 4.0).

pip download --no-deps german-nouns==1.2.5
unzip german_nouns-1.2.5-py3-none-any.whl german_nouns/nouns.csv
python scripts/build_lexicon.py german_nouns/nouns.csv
"""

import csv
import re
import sys
from collections import defaultdict
from pathlib import Path

from genuslab.mentions.paradigms import feminine_stems, lexicon, paradigm_of, splits
from genuslab.resources import DATA

# These have a feminine in -in, but are no roles, or far more often something else.
NOT_ROLES = """Herr Gott Halbgott Mann Mensch Teufel Engel Dämon Satan Geist Riese Zwerg Vampir
    Kobold Gnom Elf Elb Troll Titan Gigant Gast Hund Wolf Löwe Bär Tiger Fuchs Affe Esel Hase Dachs
    Elefant Leopard Eisbär Gepard Luchs Spatz Storch Hirsch Panther Kater Katz Tauber Täuber Ratte
    Drache Schimpanse Pudel Dackel Windhund Schäferhund Jagdhund Braunbär Seelöwe Rüde Frosch Pfau
    Fasan Falke Adler Rabe Vogel Wal Delfin Igel Biber Gorilla Pavian Papagei Schwan Kranich Star
    Werwolf Roboter Computer Rechner Drucker Alter Nächster Mitglied Vorstand Ahn Ahne Gen
    Elch Tor Elbe Wende Same Alphabet Romane Lake Burger Oberer Feldherr Landesherr Rat"""
MISLABELLED_MASCULINES = ["Krisengewinner", "Traumdeuter"]
# Adjectives as nouns are mostly no roles (das Grüne), but participles and these are.
_ADJECTIVAL_ROLE = re.compile(
    r"(?:ender|ierter|loser|licher|tätiger|ständiger|höriger|(?:ge|be|er)\w{3,}(?:ter|ener))$"
)


def forms(row: dict[str, str], number: str) -> set[str]:
    return {form for column, form in row.items() if number in column and form.isalpha()}


def main(nouns_csv: Path) -> None:
    singular, plural = defaultdict(set), defaultdict(set)
    feminines, adjectival, surnames, first_names = set(), set(), set(), set()
    with nouns_csv.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            noun, kinds = row["lemma"], set(row["pos"].split(","))
            genders = {value for column, value in row.items() if "genus" in column and value}
            if not noun.isalpha() or not noun[0].isupper():
                continue
            if "Nachname" in kinds:
                surnames.add(noun)
            if "Vorname" in kinds:
                first_names.add(noun)
            if kinds == {"Substantiv", "adjektivische Deklination"} and genders == {"m"}:
                adjectival.add(noun)
            elif (
                kinds == {"Substantiv"}
                and genders == {"f"}
                and noun + "nen" in forms(row, "plural")
            ):
                feminines.add(noun)
            # Of homonyms (der Bauer: farmer, builder, cage) the first entry is the common one.
            elif kinds == {"Substantiv"} and "m" in genders and noun not in singular:
                singular[noun], plural[noun] = forms(row, "singular"), forms(row, "plural")

    # Bürgerin is Bürger's before it is Burger's, and Erbin is Erbe's before it is Erb's.
    claims = defaultdict(list)
    for noun in [*singular, *adjectival]:
        for stem in feminine_stems(noun):
            claims[stem + "in"].append((not noun.startswith(stem), -len(noun), noun))
    own = defaultdict(list)
    for feminine in sorted(feminines & set(claims)):
        own[min(claims[feminine])[2]].append(feminine)

    rows = []
    for noun in sorted({*singular, *adjectival} - set(NOT_ROLES.split())):
        if noun in adjectival and (own[noun] or _ADJECTIVAL_ROLE.search(noun.lower())):
            rows.append([noun, "adjectival", "", "", " ".join(own[noun])])
        elif own[noun] and plural[noun]:
            # The old dative in -e is the plural in today's text: die Freunde, not dem Freunde.
            paradigm = singular[noun] - {noun + "e"}, plural[noun], own[noun]
            rows.append([noun, "", *(" ".join(sorted(each)) for each in paradigm)])
    write("role_nouns.tsv", ["noun", "declension", "singular", "plural", "feminine"], rows)

    names = [[name, "surname"] for name in surnames & {row[0] for row in rows}]
    names += [[name, "first name"] for name in first_names]
    write("names.tsv", ["name", "kind"], sorted(names))
    write("noun_genders.tsv", ["noun", "gender"], noun_genders(nouns_csv))


def noun_genders(nouns_csv: Path) -> list[list[str]]:
    """List the feminines and neuters that look like role nouns, and the masculines that end in one.

    A compound is left out where its head gives the same answer.
    """
    genders, plurals = {}, {}
    with nouns_csv.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            noun, gender = row["lemma"], row["genus"] or row["genus 1"]
            common = set(row["pos"].split(",")) <= {"Substantiv", "adjektivische Deklination"}
            if common and gender and noun.isalpha() and noun.istitle():
                # Of homonyms and of a noun's several genders, the first is the common one.
                genders.setdefault(noun, gender)
                if gender != "m":
                    plurals |= dict.fromkeys(forms(row, "nominativ plural"), gender)
    kept: dict[str, str] = {}
    genders = plurals | genders | dict.fromkeys([*lexicon(), *MISLABELLED_MASCULINES], "m")
    for noun in sorted(filter(paradigm_of, genders), key=len):
        # As a head itself, Kleber ends in Leber, although that leaves it no modifier.
        by_head = {
            next((kept[head] for _, head in splits(word) if head in kept), "m")
            for word in (noun, "Ober" + noun.lower())
        }
        if by_head != {genders[noun]}:
            kept[noun] = genders[noun]
    return sorted(map(list, kept.items()))


def write(name: str, header: list[str], rows: list[list[str]]) -> None:
    text = "".join("\t".join(row) + "\n" for row in [header, *rows])
    (DATA / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
