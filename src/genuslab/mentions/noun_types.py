"""What a role noun's meaning says about its uses. A compound goes by its head."""

import re

from genuslab.mentions.paradigms import lexicon


def _heads(words: str) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(words.split())})$", re.IGNORECASE)


_THINGS = _heads(
    """drucker leiter träger zähler rechner sender bohrer schalter verstärker speicher zeiger
    kühler ordner reiniger roller flieger ableger auslöser treiber erreger vorläufer ausläufer
    sauger kratzer zieher öffner melder löscher mäher spüler trockner wandler regler brenner
    brecher bringer killer fresser werfer heber halter messer schwimmer zerstörer kreuzer
    transporter schlepper mischer wischer verteiler kocher lautsprecher fernsprecher kopfhörer
    kugelschreiber fahrtenschreiber flugschreiber plattenspieler ladenhüter zaunkönig
    anrufbeantworter fernseher klassiker multiplikator generator schrittmacher weichmacher
    versprecher selbstläufer trichter wechselrichter telefonhörer trojaner zwischenwirt"""
)
_PEOPLE_ALL_THE_SAME = _heads(
    "arbeiter begleiter erzieher bezieher verbrecher abbrecher betreiber tierhalter [ie]sender"
)
_BODIES = _heads(
    """gesetzgeber arbeitgeber auftraggeber geldgeber hersteller betreiber anbieter veranstalter
    versorger versicherer produzent exporteur importeur investor eigentümer partner gegner
    nachbar konkurrent sieger gewinner verlierer meister gastgeber nachfolger vorgänger feind"""
)
_MOSTLY_BODIES = _heads(
    """gesetzgeber auftraggeber geldgeber kreditgeber hersteller betreiber anbieter
    veranstalter versorger versicherer exporteur importeur zulieferer lieferant dienstleister
    ausrüster autobauer flugzeugbauer emittent"""
)
_INSTITUTIONS = _heads(
    """regierung stiftung verwaltung vereinigung einrichtung versicherung zeitung bewegung
    versammlung organisation fraktion koalition ^nation föderation institution universität fakultät
    gesellschaft gemeinschaft gewerkschaft genossenschaft anwaltschaft körperschaft mannschaft
    wirtschaft partei polizei kanzlei kommission union stadt städte gemeinde kommune republik
    behörde kammer kirche schule akademie klinik agentur armee wehr firma firmen gruppe ^bahn
    bundesbahn bank kasse ^post industrie gmbh ^ag staat ^land ^länder ^bund verb[aä]nde? verein
    ^amt ministerium parlament gericht institut konzern unternehmen betrieb verlag"""
)
_EVERYDAY_ROLES = _heads(
    """bürger wähler steuerzahler beitragszahler verbraucher konsument kunde nutzer anwender leser
    zuschauer zuhörer betrachter patient arbeitnehmer arbeitgeber mieter rentner sparer anleger
    käufer einwohner verkehrsteilnehmer autofahrer radfahrer fußgänger pendler laie tourist
    landwirt steuerpflichtiger versicherter"""
)
_PEOPLES = _heads(
    """^deutscher europäer amerikaner afrikaner asiate ausländer engländer niederländer
    österreicher schweizer franzose italiener spanier brite russe ukrainer ^pole türke grieche
    chinese japaner ^inder syrer afghane iraner israeli palästinenser kurde ^christ muslim ^jude
    katholik protestant migrant"""
)
_OFFICES = _heads(
    """minister präsident kanzler sekretär kommissar senator gouverneur bürgermeister chef
    vorsitzender beauftragter direktor sprecher redner kollege botschafter general kapitän
    trainer"""
)
_TITLES = _heads("könig kaiser fürst herzog ^graf prinz ^zar sultan bischof herrscher")


def may_be_thing(noun: str) -> bool:
    """Tell whether the noun is as often a thing, as *Drucker*, *Leiter* and *Träger* are."""
    # The lexicon's compounds have a feminine in use: Schulleiter, Preisträger.
    if noun in lexicon():
        return bool(_THINGS.fullmatch(noun))
    return bool(_THINGS.search(noun)) and not _PEOPLE_ALL_THE_SAME.search(noun)


def may_be_body(noun: str) -> bool:
    """Tell whether the noun can well be a firm, a team or a state, as *der Gegner* can."""
    return bool(_BODIES.search(noun)) and not is_office(noun)


def is_mostly_body(noun: str) -> bool:
    """Tell whether the noun means firms or authorities unless the text shows a person."""
    return bool(_MOSTLY_BODIES.search(noun))


def is_institution(noun: str) -> bool:
    """Tell whether a common noun such as *Kommission* or *Stadt* is certain to be no person."""
    return noun[0].isupper() and any(
        _INSTITUTIONS.search(noun.removesuffix(plural)) for plural in ("", "e", "n", "en")
    )


def is_everyday_role(noun: str) -> bool:
    """Tell whether so many have the role that *der Verbraucher* or *die Wähler* names the kind."""
    return bool(_EVERYDAY_ROLES.search(noun))


def is_people(noun: str) -> bool:
    return bool(_PEOPLES.search(noun))


def is_office(noun: str) -> bool:
    """Tell whether one person holds the role, so that *der Minister* always is that person."""
    return is_title(noun) or bool(_OFFICES.search(noun))


def is_title(noun: str) -> bool:
    """Tell whether the noun stands for a name in a narrative, as *der König* does."""
    return bool(_TITLES.search(noun))
