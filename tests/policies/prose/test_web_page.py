import pytest

from leeway.common.errors import LeewayError
from leeway.policies.prose.web_page import html_text, read_web_page


def text_of(body):
    return read_web_page(f"<!doctype html><body>{body}").text


def test_a_list_stays_with_its_lead_in():
    body = """<h2>What we <em>collect</em></h2><p>We collect:</p>
        <ul><li><p>your name</p></li><li>device data, such as<ol><li>its model</ol></ul><p>Bye."""
    assert text_of(body) == (
        "# What we collect\n\nWe collect:\n- your name\n- device data, such as\n  - its model"
        "\n\nBye."
    )


def test_each_cell_carries_its_column():
    body = """<table><tr><td>Data<td>Purpose<tr><td rowspan=2>Location<td><ul><li>Ads<li>Maps</ul>
        <tr><td>Safety</table>"""
    assert text_of(body) == "Data: Location | Purpose: Ads; Maps\nData: Location | Purpose: Safety"


def test_a_table_that_lays_out_the_page_is_no_table():
    body = "<table><tr><td><p>One.</p><p>Two.</p></td><td>Three.</td></tr></table>"
    assert text_of(body) == "One.\n\nTwo.\n\nThree."


def test_folded_sections_stay_and_menus_go():
    body = """<nav>Shop</nav><div><a href=/a>A</a><br><a href=/b>B</a><br><a href=/c>C</a></div>
        <details><summary>Sale</summary>We sell your data.</details>
        <div><button>Ads</button></div><div hidden>We show you ads.</div>
        <script>track()</script><footer>Careers</footer>"""
    assert text_of(body) == "# Sale\n\nWe sell your data.\n\n# Ads\n\nWe show you ads."


def test_a_menu_that_is_never_closed_does_not_swallow_the_policy():
    assert "We sell your data." in text_of("<nav>Shop<p>We sell your data.")


def test_links_point_at_their_words():
    page = read_web_page(
        "<link rel=canonical href='https://acme.example/privacy'><title> Acme </title>"
        "<p>• You can <a href='/stop'>opt\n out</a> today."
    )
    [link] = page.links
    assert page.text == "- You can opt out today."
    assert (page.text[link.start : link.end], link.url) == ("opt out", "https://acme.example/stop")
    assert page.title == "Acme"


@pytest.mark.parametrize("tag", ["<div>", "<span>"])
def test_deep_nesting_is_refused(tag):
    with pytest.raises(LeewayError, match="nested more than"):
        read_web_page(tag * 20_000)


def test_html_text_keeps_every_block():
    assert html_text("<nav>Shop</nav><h2>Da<b>ta</b></h2><ul><li>Name</ul>") == "Shop\nData\nName"
