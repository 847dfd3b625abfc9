"""Each screen, in Chromium at 1,024 pixels."""

import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.sls.workbench.served import AMBIGUOUS, ROUGH, TWO_WAYS, served

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")
PATIENCE = 120_000  # Kernels may have to be compiled.
FILE = Path("rough.lark")
LOCAL = ("127.0.0.1", "localhost")
PLACES = "some => [...document.querySelectorAll(some)].map(each => each.getBoundingClientRect().x)"
MARKUP = "<img/src=x>"
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


@pytest.fixture
def blank(browser):
    with browser.new_context(viewport={"width": 1024, "height": 768}) as context:
        page, errors = context.new_page(), []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda sent: urlsplit(sent.url).hostname in LOCAL or errors.append(sent.url))
        page.on("dialog", lambda dialog: dialog.accept())
        yield page
        assert errors == []


@pytest.fixture
def page(call, blank):
    blank.goto(call.address)
    return blank


def go(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    expect(screen := page.locator(f"#{name.lower()}-screen")).to_be_visible()
    return screen


def press(within, name):
    within.get_by_role("button", name=name, exact=True).first.click()


def editor(page):
    return page.get_by_label("Grammar", exact=True)


def type_sentence(page, sentence):
    page.get_by_role("textbox", name="Sentence").fill(sentence)


def says(page, text):
    expect(page.get_by_role("status")).to_contain_text(text)


def fits(screen):
    return screen.evaluate("screen => screen.scrollWidth <= screen.clientWidth && screen.offsetWidth <= 1024")


def test_the_tree_follows_an_edit_and_a_broken_one_is_kept(page, sls):
    screen = go(page, "Grammar")
    expect(screen.locator(".backdrop > div").nth(7)).to_contain_text("pp cannot be reached")
    type_sentence(page, TWO_WAYS)
    expect(screen).to_contain_text("no parse")
    editor(page).fill(AMBIGUOUS)
    expect(screen).to_contain_text("2 parses")
    editor(page).fill(broken := AMBIGUOUS + "pp: (")
    page.keyboard.press("Control+s")
    says(page, "rough.lark:18")
    page.reload()
    expect(editor(page)).to_have_value(broken)
    press(screen, "Line 18")
    expect(screen.locator(".backdrop .chosen")).to_have_text("pp: (a ) is missing")
    editor(page).fill(AMBIGUOUS)
    type_sentence(page, "owl " * 300)
    expect(screen.get_by_role("alert")).to_contain_text("250")
    page.keyboard.press("Control+s")
    says(page, "Saved as version 2")
    assert FILE.read_text() == AMBIGUOUS and fits(screen) and "key" not in page.url


def test_the_page_follows_the_file_and_merges_rather_than_overwrites(page):
    expect(editor(page)).to_have_value(ROUGH)
    FILE.write_text(ROUGH + "// One.\n")
    expect(editor(page)).to_have_value(ROUGH + "// One.\n")
    editor(page).fill(AMBIGUOUS + "// One.\n")
    FILE.write_text(ROUGH + "// Two.\n")
    press(page, "Save")
    says(page, "has changed")
    press(page, "Merge it into my edit")
    says(page, "Merged")
    press(page, "Save")
    says(page, "Saved")
    assert FILE.read_text() == AMBIGUOUS + "// Two.\n"


def test_a_sentence_is_settled_from_the_keyboard_and_goes_to_the_suite(page, sls):
    editor(page).fill(AMBIGUOUS)
    page.keyboard.press("Alt+2")
    expect(screen := page.locator("#sentence-screen")).to_be_visible()
    type_sentence(page, TWO_WAYS)
    expect(screen.locator(".tree")).to_have_count(2)
    screen.get_by_role("button", name="No", exact=True).press("Enter")
    expect(screen).to_contain_text("Left: 1 of 2")
    expect(screen.get_by_role("button", name="Take back")).to_be_focused()
    expect(screen.locator(".tree")).to_have_count(1)
    for name, file in (("a correction", "rough.brackets.mrg"), ("a suite item", "rough.suite")):
        screen.get_by_role("button", name=f"Save as {name}").press("Enter")
        says(page, file)
        assert "(vp (vp (verb sees) (np (det the) (noun owl))) (pp" in Path(file).read_text()
    page.keyboard.press("Tab")
    for key in ("ArrowDown", "ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    says(page, "vp -> verb np")
    expect(page.locator("#grammar-screen .gutter .chosen")).to_have_text("7")
    expect(editor(page)).to_be_focused()

    screen = go(page, "Suite")
    expect(screen).to_contain_text("of 1")
    screen.locator("summary").click()
    page.get_by_role("textbox", name="Suite").fill("the owl sleeps in the barn .\n* the owl sleeps .\n")
    page.keyboard.press("Control+s")
    expect(screen).to_contain_text("Passed 1 of 2Since the saved file:1 gained")
    press(screen, "Failed")
    expect(screen.locator("tbody tr")).to_have_count(1)
    screen.get_by_role("link", name="the owl sleeps .").click()
    expect(page.locator("#sentence-screen")).to_contain_text("1 parse")


def test_markup_stays_text_and_right_to_left_words_run_from_the_right(page):
    editor(page).fill(first := f'start: noun verb "{MARKUP}"\nnoun: "ינשוף"\nverb: ')
    page.keyboard.type(typed := '"ישן" | "רץ"')
    expect(page.locator("#grammar-screen .backdrop > div").nth(2).locator(".word")).to_have_count(2)
    left, right = page.evaluate(PLACES, ".backdrop > :nth-child(3) .word")
    assert left < right
    screen = go(page, "Sentence")
    screen.get_by_label("split at spaces").check()
    type_sentence(page, f"ינשוף ישן {MARKUP}")
    expect(screen.locator(".tree .word")).to_have_text(["ינשוף", "ישן", MARKUP])
    places = page.evaluate(PLACES, "#sentence-screen .tree .word")
    assert places == sorted(places, reverse=True)
    press(screen, "grammatical")
    says(page, "Added")
    expect(go(page, "Suite").locator("tbody")).to_contain_text(MARKUP)
    press(page, "Save")
    expect(go(page, "Store")).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0 and FILE.read_text("utf-8") == first + typed


def test_the_corpus_leads_to_sentences(page, sls):
    screen = go(page, "Corpus")
    press(screen, "Analyse the text")
    expect(screen).to_contain_text("% parsed")
    press(screen, "near")
    expect(screen.get_by_role("searchbox")).to_be_focused()
    rows = screen.locator("table").last.locator("tbody tr").all_inner_texts()
    assert rows and all(" near " in row for row in rows) and fits(screen)
    FILE.write_text(AMBIGUOUS)
    sls("mine", "--grammar", FILE, "--text", "notes.txt")
    expect(screen).to_contain_text("100.0% parsedSince run 2")
    expect(editor(page)).to_have_value(AMBIGUOUS)
    screen.locator("a:has(mark)").first.click()
    expect(page.locator("#sentence-screen")).to_contain_text("2 parses")


def test_gaps_and_repairs_are_accepted_vetoed_and_undone(page, sls):
    screen = go(page, "Review")
    press(screen, "Find gaps")
    expect(gap := screen.locator(".gap").first).to_contain_text("Before: no parse")
    assert gap.locator(".tree").count() == 2 and gap.locator(".lit").count() and fits(screen)
    key = gap.locator(".key").first.inner_text()
    press(gap, "Veto")
    expect(gap).to_contain_text("vetoed")
    assert sls("veto").out == f"{key}\n"
    press(screen, "Lift")
    expect(gap).not_to_contain_text("vetoed")
    press(gap, "Accept")
    expect(gap).to_contain_text("filled")
    assert key.removeprefix("add ") in sls("diff").out and FILE.read_text() != ROUGH
    press(screen, "Undo the last change")
    expect(gap).not_to_contain_text("filled")
    assert FILE.read_text() == ROUGH

    screen = go(page, "Sentence")
    type_sentence(page, "The owl sleeps in the barn.")
    expect(screen).to_contain_text("Fragments")
    press(screen, "Accept")
    expect(screen).to_contain_text("Tree 1")


def test_a_cycle_is_cancelled_run_and_undone_and_the_store_outlasts_a_restart(blank, sls):
    page = blank
    with served() as call:
        page.goto(call.address)
        screen = go(page, "Review")
        press(screen, "Start")
        press(page, "Cancel")
        expect(screen).to_contain_text("cancelled")
        press(screen, "Start")
        says(page, "Wrote version")
        assert FILE.read_text() != ROUGH
        expect(editor(page)).to_have_value(FILE.read_text())
        press(screen.locator("tr", has_text="merge article det"), "Veto")
        says(page, "Vetoed")
        press(screen, "Undo the last change")
        says(page, "again")
        assert FILE.read_text() == ROUGH and sls("veto").out == "merge article det\n" and fits(screen)
    expect(page.locator(".banner.bad")).to_contain_text("does not answer")
    with served() as call:
        page.goto(call.address)
        screen = go(page, "Store")
        expect(screen.locator("tr", has_text="class article")).to_contain_text("added")
        press(screen, "Clumps")
        expect(screen.locator(".matrix")).to_contain_text("article")
        assert fits(screen)
        press(screen, "SQL")
        for query, answer in (
            ("SELECT key FROM vetoes", "merge article det"),
            ("DROP VIEW runs", "only read"),
        ):
            screen.get_by_role("textbox").fill(query)
            page.keyboard.press("Control+Enter")
            expect(screen).to_contain_text(answer)
        press(screen, "Report")
        expect(screen.frame_locator("iframe").locator("h1")).to_have_text("Run 1: cycle rough")


def test_the_browser_is_refused_without_the_key_and_from_another_page(call, blank):
    root = f"http://127.0.0.1:{call.port}"
    assert blank.goto(root).status == 403
    expect(blank.locator("body")).to_contain_text("Open the address")
    assert blank.goto(call.address).status == blank.goto(root).status == 200
    other = f"http://localhost:{call.port}/other"  # The test answers this itself.
    form = f'<form method="post" action="{root}/api/review/cancel"><button>Go</button></form>'
    blank.route(other, lambda route: route.fulfill(body=form, content_type="text/html"))
    blank.goto(other)
    press(blank, "Go")
    expect(blank.locator("body")).to_contain_text("answers no other page")
