"""Takes the guide's pictures, with a simulated person and a made-up policy."""

import argparse
import io
import shutil
import tempfile
from pathlib import Path

from _timing import serving
from PIL import Image
from playwright.sync_api import Locator, Page, sync_playwright

from leeway import Policy, StoredAssistant, Vocabulary

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
WIDTH = 820
POLICY = """Acme Privacy Policy

We use your email address and payment card details to process your orders.

We sell your precise location to data brokers.

We share your browsing history with advertising partners to show you personalised ads.

You can opt out of the sale of your data at https://acme.example/choices."""
WORSE = "We share your heart rate with insurers for advertising."


def opinion(policy: Policy) -> str:
    """No advertising, no health data outside health care, and nothing kept beyond a year."""
    vocabulary = Vocabulary.built_in()
    purposes = vocabulary.purposes.path(policy.purpose)
    wants_health = any("health" in vocabulary.data.path(term) for term in policy.data or ())
    if "advertising" in purposes or (wants_health and "medical" not in purposes):
        return "no"
    return "yes" if policy.retention_days is not None and policy.retention_days <= 365 else "no"


def save(page: Page, name: str, last: Locator, first: Locator | None = None) -> None:
    """The part of the page from `first`, or from its top, down to `last`."""
    page.mouse.move(0, 0)
    start, end = first and first.bounding_box(), last.bounding_box()
    top = start["y"] - 12 if start else 0
    clip = {"x": 0, "y": top, "width": WIDTH, "height": end["y"] + end["height"] + 12 - top}
    picture = Image.open(io.BytesIO(page.screenshot(clip=clip, full_page=True)))
    few_colours = picture.convert("RGB").quantize(256)
    few_colours.save(IMAGES / f"{name}.png", optimize=True)


def take_pictures(page: Page, me: StoredAssistant) -> None:
    home = page.url
    save(page, "presets", page.locator(".grid"))
    page.get_by_role("button", name="Use everyday").click()
    page.get_by_label("Paste a privacy policy").fill(POLICY)
    page.get_by_role("button", name="Check it").click()
    save(page, "policy", page.locator(".finding").first)

    page.goto(f"{home}answer")
    save(page, "question", page.locator(".answers"))
    for _ in range(50):
        question = me.assistant.next_question()
        me.learn(question, opinion(question))
    page.goto(f"{home}rules")
    heading = page.get_by_role("heading", name="What Leeway believes")
    save(page, "beliefs", page.locator(".belief").nth(1), heading)

    page.goto(f"{home}check")
    page.get_by_role("button", name="Try the examples").click()
    save(page, "results", page.locator(".services tr").nth(3))
    page.goto(home)
    page.get_by_label("Paste a privacy policy").fill(f"{POLICY}\n\n{WORSE}")
    page.get_by_role("button", name="Check it").click()
    page.get_by_role("link", name="Leeway for me").click()
    save(page, "home", page.locator("p", has_text=WORSE))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        me = StoredAssistant(Path(folder, "leeway.db"))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": 900})
        with serving("serve", "--db", me.db.path) as link:
            page.goto(link)
            take_pictures(page, me)


if __name__ == "__main__":
    main()
