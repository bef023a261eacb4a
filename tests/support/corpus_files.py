"""Small corpus files in several formats, and archives of them."""

import csv
import io
import tarfile
import zipfile


def cora(year, text):
    tokens = "".join(f'<token><tok_anno ascii="{word}"/></token>' for word in text.split())
    return f"<text><header>date: {year}</header>{tokens}</text>"


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def tarred(files, mode="w:gz"):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode=mode) as archive:
        for name, text in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(text.encode())
            archive.addfile(info, io.BytesIO(text.encode()))
    return content.getvalue()


REF = {
    "ReF/LICENSE": "CC BY-SA",
    "ReF/ref-mlu/F001.xml": cora(1510, "die magt kam"),
    "ReF/ref-rub/F002.xml": cora(1620, "das weyb ging"),
    "ReF/ref-up/F001.xml": '<corpus><body><s><graph><terminals><t word="die"/></terminals>',
}


def dated_tei(year, text):
    header = f"<teiHeader><sourceDesc><date>{year}</date></sourceDesc></teiHeader>"
    return f"<TEI>{header}<text><body><p>{text}</p></body></text></TEI>"


DTA = {
    "dta/a_1669.TEI-P5.xml": dated_tei(1669, "Die Magd lacht."),
    "dta/b_1700.TEI-P5.xml": dated_tei(1700, "Die Magd lacht."),
    "dta/c.TEI-P5.xml": dated_tei("", "Der Knecht schläft."),
    "dta/README.txt": "Bitte lesen.",
    "__MACOSX/dta/._a_1669.TEI-P5.xml": "\0",
}


def tei(body, source="", attributes=""):
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0" {attributes}><teiHeader><fileDesc>'
        "<publicationStmt><date>2020</date></publicationStmt>"
        f"<sourceDesc>{source}</sourceDesc></fileDesc></teiHeader>"
        f"<text><body>{body}</body></text></TEI>"
    )


def token(number, form, lemma="_", misc="_"):
    return "\t".join([str(number), form, lemma, *"______", misc]) + "\n"


COSMAS = "COSMAS II-Server\n{0}\n\nBelege (unsortiert)\n\nAnz. Treffer : 2\n{0}\n\n".format(
    "_" * 80
)


ROWS = [
    ["doc_id", "year", "genre", "title", "text"],
    ["a", "1545", "prose", "Über Mägde", "Die Magd ging früh, und der Knecht schlief."],
    ["a", "1545", "prose", "Über Mägde", 'Sie sagte: "Schön; so still."'],
    ["null", "", "drama", "NA", "Der Bäcker grüßt."],
]


TSV = "".join("\t".join(row) + "\n" for row in ROWS)


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()
