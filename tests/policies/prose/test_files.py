import io
import json
import lzma
import re
import textwrap
from contextlib import suppress

import pypdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from leeway import read_policies
from leeway.common.errors import LeewayError
from leeway.policies.prose.document import MAX_CHARACTERS
from leeway.policies.prose.files import read_document
from leeway.policies.prose.naming import site_domain
from leeway.policies.reading import read_content

PAGE = """<!doctype html><title>Privacy</title><h1>Acme Privacy Policy</h1>
<p>We use your precise location to show you personalised ads, which pay for the maps that you see
in our app and on our website, wherever in the world you happen to open them.</p>
<h2>Other data</h2><p>We also collect:</p>
<ul><li>your email address</li><li>your heart rate</li></ul>
<p>Write to privacy@acme.co.uk with any question.</p>"""
MARKDOWN = """Acme Privacy Policy
===

We use your **precise location** to show you personalised ads, which pay for the maps that you see
in our app and on our website, wherever in the world you happen to open them.

## Other data
We also collect:

* your email address
* your heart rate

Write to privacy@acme.co.uk with any question."""
TEXT = read_document(PAGE.encode()).text
PASTED = re.sub(r"(?m)^[#-] ", "", TEXT)
WRAPPED = "\n".join(textwrap.fill(line, 60) for line in PASTED.split("\n"))


def refusal(content):
    with pytest.raises(LeewayError) as raised:
        read_content(content if isinstance(content, bytes) else content.encode(), "file")
    return str(raised.value)


@pytest.fixture(scope="module")
def print_to_pdf(browser):
    page = browser.new_page()

    def print_page(html):
        page.set_content(html)
        return page.pdf(display_header_footer=False)

    yield print_page
    page.close()


@pytest.mark.parametrize(
    "saved",
    [
        MARKDOWN,
        PASTED,
        WRAPPED,
        PASTED.replace("\nyour", "\n•\tyour"),
        PASTED.replace("\n", "\r\n"),
    ],
    ids=["markdown", "pasted", "wrapped", "from Word", "from Windows"],
)
def test_every_way_of_saving_gives_the_same_text(saved):
    assert read_document(saved.encode()).text == TEXT


def test_a_printed_page_gives_the_same_policies(print_to_pdf, tmp_path):
    (tmp_path / "a.html").write_text(PAGE)
    (tmp_path / "a.pdf").write_bytes(print_to_pdf(PAGE))
    assert read_policies(tmp_path / "a.pdf") == read_policies(tmp_path / "a.html")


def test_a_page_saved_as_a_single_file_is_read(page):
    page.set_content(PAGE.replace("ads", "ads ✓"))
    saved = page.context.new_cdp_session(page).send("Page.captureSnapshot")["data"]
    assert read_content(saved.encode(), "a.mhtml").text == TEXT.replace("ads", "ads ✓")


def test_a_pasted_table_keeps_its_columns():
    text = read_document(b"Data\tPurpose\nLocation\tAdvertising\n").text
    assert text == "Data: Location | Purpose: Advertising"


def test_markdown_loses_nothing_to_code_or_stray_tags():
    text = read_document(b"# A\n\n    We sell data.\n\nA <script> tag.\n\nWe keep it.").text
    assert "We sell data." in text and "We keep it." in text


def test_pdfs_that_cannot_be_read_are_refused(print_to_pdf):
    from PIL import Image

    scan = io.BytesIO()
    Image.new("L", (50, 50)).save(scan, "PDF")
    assert "as a scan does" in refusal(scan.getvalue())
    printed = print_to_pdf(PAGE)
    assert "damaged" in refusal(printed[:300])
    writer, locked = pypdf.PdfWriter(io.BytesIO(printed)), io.BytesIO()
    writer.encrypt("secret")
    writer.write(locked)
    assert "password" in refusal(locked.getvalue())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Wir verwenden Ihre Daten für Werbung und geben sie an Dritte weiter.", "not in English"),
        ("我们会收集您的位置信息，并将其用于广告。" * 5, "not in English"),
        ("<html><h1>Sign in</h1><p>We use cookies for advertising.<p>Password", "log-in page"),
        ("<html><div id=app></div><script>load()</script>", "a script loads it"),
        ("Boil the pasta for ten minutes and add it to the sauce.", "found nothing"),
        ("We never sell your data to anyone at all.", "found nothing"),
        ("We collect your name for billing. " * (MAX_CHARACTERS // 30), "longer than the limit"),
    ],
    ids=["German", "Chinese", "log-in", "empty", "recipe", "only a denial", "too long"],
)
def test_what_is_no_english_policy_is_refused(text, cause):
    assert cause in refusal(text)


def test_the_real_odd_files_are_refused(shared):
    assert "not in English" in refusal((shared / "prose/odd/french.md").read_bytes())
    assert "log-in page" in refusal((shared / "prose/odd/login-page.md").read_bytes())


NOTE = "We use your precise location to show you ads and we sell it to other companies"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"service, purpose, data, retention, note\nA, ads, name, soon, {NOTE}.\n", "line 2"),
        (f"{NOTE}.\nservice;purpose;data;retention\nA;ads;name;soon\n", "line 3"),
        (f"# {NOTE}.\nservice: A\npurpose: [ads\nnote: {NOTE}.\n", "not valid YAML"),
        (f"- Service: A\n  Note: {NOTE}.\n Purpose: ads\n", "not valid YAML"),
        (f"servise,porpose,note\nA,ads,{NOTE}\n", "not a policy file: "),
    ],
)
def test_a_broken_table_or_yaml_file_keeps_its_own_error(text, cause):
    assert cause in refusal(text)


def test_prose_with_labelled_lines_is_not_taken_for_yaml():
    text = f"{PASTED}\n\nPurpose: advertising\nData: your name\n"
    assert read_content(text.encode(), "file").kind == "prose"


@pytest.mark.parametrize(
    ("service", "address", "expected"),
    [
        (None, "", ("Acme", "acme.co.uk")),
        (None, "https://legal.acme.com/privacy", ("Acme", "acme.com")),
        ("www.acme.org", "", ("Acme", "acme.org")),
        ("Acme Maps", "", ("Acme Maps", None)),
    ],
)
def test_the_service_is_named_by_the_text_or_by_the_user(service, address, expected):
    policies = read_content(PAGE.encode(), "file", service, address).policies
    assert {(policy.service, policy.service_id) for policy in policies} == {expected}


def test_a_site_that_the_text_only_points_to_is_not_its_owner():
    text = f"{NOTE}. Google helps with this: see https://policies.google.com/privacy."
    declaration = read_content(text.encode(), "shop.txt")
    assert declaration.unnamed
    [(service, service_id)] = {(one.service, one.service_id) for one in declaration.policies}
    assert service == "shop" and service_id.startswith("file:")


def test_sites_on_one_host_have_domains_of_their_own():
    assert site_domain("https://ann.github.io/privacy") == "ann.github.io"


PIECES = ["<li>", "<table>", "<tr>", "<td rowspan=3>", "<th colspan=2>", "<a href='//['>", "</a>"]
PIECES += ["<br>", "<b>", "# ", "| a |", "|---|---|", "\n", "\t", " ", "• ", "word", ":", "[a](b)"]


@given(st.sampled_from(["", "<html>"]), st.lists(st.sampled_from(PIECES) | st.text(max_size=2)))
def test_any_mix_of_markup_gives_links_inside_the_text(start, pieces):
    with suppress(LeewayError):
        document = read_document((start + "".join(pieces)).encode())
        assert all(0 <= link.start <= link.end <= len(document.text) for link in document.links)


def test_the_marked_spans_of_real_pages_survive(shared):
    """A span survives if each of its lines and cells does, since rows gain their column names."""

    def letters(text):
        return re.sub(r"[^a-z0-9]", "", text.replace("\\n", "").replace("\\t", "").lower())

    survived = []
    for path in (shared / "prose/pages").glob("*.html.xz"):
        html = lzma.decompress(path.read_bytes())
        marked = path.with_name(path.name.replace("html", "spans.json")).read_bytes()
        page = LexborHTMLParser(html)
        page.strip_tags(["script", "style"])
        in_page, kept = letters(page.body.text()), letters(read_document(html).text)
        for span in set(json.loads(lzma.decompress(marked))):
            if letters(span) in in_page:
                parts = re.split(r"\\n|\n|\t", span)
                survived.append(all(letters(part) in kept for part in parts))
    print(f"{sum(survived)} of {len(survived)} spans survive")
    assert len(survived) > 1500 and sum(survived) >= 0.98 * len(survived)
