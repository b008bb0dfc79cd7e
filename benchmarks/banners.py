"""Leeway's extension beside autoconsent's own, on the real consent libraries, in Chromium.

The sites are made up, and served on loopback. Run `npm --prefix extension install` first.
The last line is JSON.
"""

import argparse
import json
import sys
import tempfile
from operator import itemgetter
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from leeway import HardLimit, Preference

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
import extension_rig as rig

AUTOCONSENT = rig.NPM / "@duckduckgo/autoconsent/dist/addon-mv3"
AS_DECIDED = dict.fromkeys(rig.OPTIONAL, False) | {"visits": True}
GIVE_UP_MS = 4000
# Notes the time of the last write to a consent cookie, counted from the start of navigation.
STOPWATCH = """<script>{
    const {get, set} = Object.getOwnPropertyDescriptor(Document.prototype, "cookie");
    Object.defineProperty(document, "cookie", {get, set(text) {
        set.call(document, text);
        if (!text.includes("=wait") && document.cookie) window.storedAt = performance.now();
    }});
}</script>"""
# About 5,000 elements, with a line that changes ten times a second.
ROW = '<li class="item"><a href="/item">An item</a><p class="price"><b>3</b> <i>euros</i></p></li>'
NO_BANNER = f"""<p id="clock"></p><ul>{ROW * 1000}</ul>
    <script>setInterval(() => clock.textContent = Date.now(), 100)</script>"""
WATCHED_SECONDS = 5
OWN_EVENTS = {"EvaluateScript", "FunctionCall"}  # these name the script's address
SCRIPT_EVENTS = {*OWN_EVENTS, "RunMicrotasks", "v8.run", "v8.compile"}


def settle(context, url, library):
    """The milliseconds until a choice is stored, or None, and the choice."""
    context.clear_cookies()
    page = context.new_page()
    page.goto(url)
    page.wait_for_function(f"window.storedAt || performance.now() > {GIVE_UP_MS}", polling=50)
    milliseconds, cookies = page.evaluate("[window.storedAt, document.cookie]")
    page.close()
    return milliseconds, rig.stored_choices(library, cookies)


def script_ms(context, url):
    """CPU time of the extension's scripts on the page's thread, from Chromium's own trace."""
    page = context.new_page()
    context.browser.start_tracing(page=page, categories=["devtools.timeline", "v8", "v8.execute"])
    page.goto(url)
    page.wait_for_timeout(WATCHED_SECONDS * 1000)
    events = json.loads(context.browser.stop_tracing())["traceEvents"]
    page.close()

    def is_own(event):
        return event.get("args", {}).get("data", {}).get("url") == url

    thread = next((one["pid"], one["tid"]) for one in events if is_own(one) and "tdur" in one)
    here = [one for one in events if (one["pid"], one["tid"]) == thread and "tdur" in one]
    scripts = sorted((one for one in here if one["name"] in SCRIPT_EVENTS), key=itemgetter("tts"))
    microseconds = end = 0
    for event in scripts:  # they nest, so only the part after the last one's end counts
        microseconds += max(0, event["tts"] + event["tdur"] - max(end, event["tts"]))
        end = max(end, event["tts"] + event["tdur"])
    own = sum(one["tdur"] for one in scripts if is_own(one) and one["name"] in OWN_EVENTS)
    return (microseconds - own) / 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="3 visits to each site, not 11")
    visits = 3 if parser.parse_args().quick else 11

    sites = rig.Sites()
    for library in rig.LIBRARIES:
        sites.pages[f"/{library}"] += STOPWATCH
    sites.pages["/plain"] = rig.html(NO_BANNER)

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        leeway = rig.Leeway(Path(folder, "leeway.db"))
        leeway.me.configure(
            preferences=[Preference("analytics", None, None, third_party=True)],
            limits=[HardLimit(purpose="advertising")],
        )
        ours = rig.Chromium(playwright.chromium, Path(folder, "ours"), rig.build() / "chromium")
        leeway.pair(ours)
        ours.turn_on_banners()
        theirs = rig.launch(playwright.chromium, Path(folder, "theirs"), AUTOCONSENT)
        # autoconsent loads its rules after it is installed, so both first settle a banner untimed.
        for context in (ours.context, theirs):
            rig.eventually(lambda c=context: settle(c, sites.url("/klaro"), "klaro")[0])

        rows = {name: compare(ours.context, theirs, sites, name, visits) for name in rig.LIBRARIES}
        idle = median(script_ms(ours.context, sites.url("/plain")) for _ in range(visits // 2))

    for library, row in rows.items():
        peer = f"{row['autoconsent_ms']:.0f} ms" if row["autoconsent_ms"] else "no choice stored"
        print(f"{library:14} Leeway {row['leeway_ms'] or 0:4.0f} ms   autoconsent {peer}")
    both = [row for row in rows.values() if row["leeway_ms"] and row["autoconsent_ms"]]
    ratio = sum(row["autoconsent_ms"] for row in both) / sum(row["leeway_ms"] for row in both)
    summary = {
        "libraries": len(rows),
        "as_decided": sum(row["as_decided"] for row in rows.values()),
        "wrong_consents": sum(row["wrong_consents"] for row in rows.values()),
        "times_autoconsent": round(ratio, 2),
        "both_settle": len(both),
        "no_banner_script_ms": round(idle, 1),
    }
    print(json.dumps(summary))


def compare(ours, theirs, sites, library, visits):
    """The two browsers take turns, so that a busy moment slows both."""
    url = sites.url(f"/{library}")
    our_runs, their_runs = [], []
    for _ in range(visits):
        our_runs.append(settle(ours, url, library))
        their_runs.append(settle(theirs, url, library))
    granted = {name for _, choice in our_runs for name, on in choice.items() if on}
    return {
        "leeway_ms": median_time(our_runs),
        "autoconsent_ms": median_time(their_runs),
        "as_decided": all(choice == AS_DECIDED for _, choice in our_runs),
        "wrong_consents": sum(not AS_DECIDED.get(name) for name in granted),
    }


def median_time(runs):
    times = [milliseconds for milliseconds, _ in runs if milliseconds]
    return median(times) if times else None


if __name__ == "__main__":
    main()
