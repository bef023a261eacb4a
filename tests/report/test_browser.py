"""The page in headless Chromium: the reference run's tables, with made-up lines and markup."""

import os
import shutil
from contextlib import contextmanager

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright
from support.reference_run import CONFIG, PROVENANCE, reference_tables

from genuslab.report.charts import as_svg
from genuslab.studies.declarations import quoting_tables
from genuslab.studies.reporting import charts, findings, render_page
from genuslab.studies.tables import declared

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
pytestmark = pytest.mark.skipif(not BROWSER, reason="Chromium is not installed")

MARKUP = """</script></template>"'><img src=x onerror=alert(1)><!--&amp;"""
NOUN, NEIGHBOUR = f"Arzt{MARKUP}", f"wort{MARKUP}"
EARLY, LATE = "1500-1549", "1650-1699"
# The emoji is one character for Python, and two for JavaScript.
POINTS = [
    (-9, 0, "generic_masculine", "Lehrer", "Jeder ", "Lehrer", " lacht."),
    (0, 9, "specific_feminine", NOUN, f"😀 {MARKUP} Die ", "Ärztin", f" kam. {MARKUP}"),
    (9, 0, "specific_masculine", NOUN, "Der ", "Arzt", " Berg kam."),
]


def planted_tables():
    tables = reference_tables()
    points = pd.DataFrame(POINTS, columns="x y class noun left form right".split()).assign(
        study="bert", condition="sentence", anchors="matched", number="singular", perplexity=1
    )
    points = points.assign(
        point=[1, 2, 3],
        doc_id=MARKUP,
        sentence=points["left"] + points["form"] + points["right"],
        start=points["left"].str.len(),
        end=(points["left"] + points["form"]).str.len(),
    )
    mirrored = points.assign(condition="window_2", x=-points["x"])
    tables["tsne"] = tables["tsne_mentions"] = pd.concat([points, mirrored], ignore_index=True)

    lines = pd.DataFrame({"period": [EARLY, LATE], "right": ["betet.", f"dient. {MARKUP}"]})
    lines = lines.assign(year=1, source=MARKUP, title=MARKUP, left=MARKUP)
    tables["concordance"] = lines.assign(target="Magd", form="Magt")
    tables["neighbour_lines"] = lines.assign(word=NEIGHBOUR, form="Wort")
    neighbours = tables["neighbours"]
    for period, rank in (EARLY, 1), (LATE, 3):
        own = neighbours.query(f"target == 'Magd' and period == '{period}' and rank == {rank}")
        neighbours.loc[own.index, "word"] = NEIGHBOUR
    for name, column in [
        ("neighbours_without_source", "source"),
        ("target_sources", "name"),
        ("corpora", "file"),
        ("duplicates", "doc_id"),
        ("male_share_by_noun", "noun"),
        ("senses", "word"),
    ]:
        tables[name][column] += MARKUP
    return tables | {"findings": declared("findings", findings(CONFIG, tables))}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, tables = tmp_path_factory.mktemp("page"), planted_tables()
    figures = {"male_share": as_svg(charts(CONFIG, tables)["male_share"])}
    unquoted = {name: table for name, table in tables.items() if name not in quoting_tables()}
    for name, own in {"whole": tables, "unquoted": unquoted}.items():
        page = render_page(CONFIG, own, figures, PROVENANCE)
        (folder / f"{name}.html").write_text(page, "utf-8")
    return folder


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as driver:
        # Chromium refuses its sandbox to root.
        yield driver.chromium.launch(executable_path=BROWSER, chromium_sandbox=os.geteuid() != 0)


@contextmanager
def opened(browser, path, width=1440, **options):
    """Whatever is done on the page, it must neither complain nor fetch anything."""
    page, faults = browser.new_page(viewport={"width": width, "height": 900}, **options), []
    for event in "console", "pageerror", "dialog":
        page.on(event, lambda fault: faults.append(str(fault)))
    page.on("request", lambda request: faults.append(request.url))
    page.goto(path.as_uri())
    yield page
    page.close()
    assert [each for each in faults if not each.startswith("data:")] == [path.as_uri()]


@pytest.fixture(scope="module")
def page(browser, files):
    with opened(browser, files / "whole.html") as page:
        yield page


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_answers_come_first_and_the_links_lead_somewhere(page):
    for part in page.locator(".answer, .overview img, .findings thead").all():
        expect(part).to_be_in_viewport()
    assert page.locator(".overview img").evaluate("image => image.naturalWidth") > 400
    lost = "links => links.map(link => link.hash).filter(hash => !document.querySelector(hash))"
    assert page.locator("a").evaluate_all(lost) == []
    page.get_by_role("link", name="Methods").click()
    expect(page.locator("#methods")).to_be_in_viewport()
    page.get_by_role("button", name="Copy the text").click()
    expect(page.locator("#copy")).to_have_text("Copied")
    assert page.evaluate("getSelection().toString()").startswith("All analyses were run")


def test_pointing_at_a_mention_shows_its_sentence_and_filters_narrow_the_map(page):
    reading, shown = page.locator(".reading"), page.locator(".plot path:not(.left-out)")
    page.mouse.move(*middle(page.locator(".plot .class-2")))
    assert reading.locator("p").all_text_contents() == [
        f"{NOUN}: specific feminine, singular",
        "".join(POINTS[1][4:]),
        f"Document: {MARKUP}",
    ]
    expect(reading.locator("mark")).to_have_text("Ärztin")

    page.locator("[name=noun]").select_option(NOUN)
    expect(shown).to_have_count(2)
    page.get_by_label("specific feminine").uncheck()
    expect(shown).to_have_class("class-1")
    page.mouse.move(*middle(page.locator(".plot .left-out").first))
    expect(reading.locator("mark")).to_have_count(0)

    page.locator("[name=noun]").select_option("")
    for context, forms in {"sentence": ["Lehrer", "Arzt"], "±2 words": ["Arzt", "Lehrer"]}.items():
        page.locator("[name=context]").select_option(context)
        for form in forms:
            page.locator(".plot").press("ArrowRight")
            expect(reading.locator("mark")).to_have_text(form)


def test_a_neighbour_is_followed_across_periods_down_to_its_lines(page):
    magd = page.locator(".neighbours").first
    magd.get_by_role("button", name=NEIGHBOUR).first.click()
    expect(magd.locator(".same:visible")).to_have_count(2)
    expect(magd.locator(".followed")).to_contain_text(f"Also a neighbour in {LATE} (rank 3).")
    expect(magd.locator(".lines:visible td:nth-child(4)")).to_have_text(["betet."] * 2)

    magd.get_by_role("button", name=NEIGHBOUR).last.press("Enter")
    expect(magd.locator("mark:visible")).to_have_text(["Wort", "Magt"])
    expect(magd.locator(".lines:visible td:nth-child(4)")).to_have_text([f"dient. {MARKUP}"] * 2)

    magd.get_by_label("Trained again").check()
    expect(magd.locator(".grid:visible th").nth(1)).to_contain_text(MARKUP)
    magd.get_by_role("button", name=EARLY).click()
    expect(magd.locator(".period:visible h4")).to_have_text(
        f"Magd in {EARLY}, without luther1545.tsv.xz{MARKUP}: 36 tokens"
    )
    expect(magd.locator(".period:visible p")).not_to_contain_text("luther")
    expect(magd.locator("mark:visible")).to_have_text(["Magt"])


def test_markup_stays_text_and_no_table_runs_off_a_wide_page(page):
    page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    expect(page.locator("img")).to_have_count(1)
    expect(page.locator(".answers")).to_contain_text(NEIGHBOUR)
    expect(page.locator("footer")).to_contain_text("This page quotes sentences")
    # A dozen periods of long words may need more room, and so may the planted markup.
    wide = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"
    overflowing = page.locator(".scroll:not(:has(.grid))").evaluate_all(wide)
    assert [each for each in overflowing if MARKUP not in each] == []


def test_the_page_without_sentences_works_by_touch_on_a_narrow_screen(browser, files):
    with opened(browser, files / "unquoted.html", width=390, has_touch=True) as page:
        page.touchscreen.tap(*middle(page.locator(".plot .class-0")))
        expect(page.locator(".reading")).to_have_text("Lehrer: generic masculine, singular")
        page.get_by_role("button", name=NEIGHBOUR).first.tap()
        expect(page.locator(".followed").first).to_contain_text("Also a neighbour")
        expect(page.locator("mark")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
