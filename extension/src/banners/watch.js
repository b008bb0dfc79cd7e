/** Runs in every frame and waits for a banner. It must cost next to nothing where none comes. */
import { call, report } from "./content.js";
import { LIBRARIES } from "./libraries.js";

const NAMES = /** @type {import("./libraries.js").Library[]} */ (Object.keys(LIBRARIES));
const CHANGES = { subtree: true, childList: true, attributeFilter: ["class", "style"] };
let hasAdapter = false;

/** @type {(share: number, least: number) => Promise<void>} */
const rest = (share, least) =>
  new Promise((resolve) => setTimeout(resolve, Math.max(least, performance.now() * share)));

/**
 * Looks after each change to the page until it finds something. Between looks it rests for a share
 * of the page's age, so even a page that never stops changing is looked at only a few times.
 * @template Found
 * @param {() => Found} look
 * @param {number} share
 */
async function until(look, share, leastRest = 0) {
  for (;;) {
    const found = look();
    if (found) return found;
    const rested = rest(share, leastRest);
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(document, CHANGES);
    });
    await rested;
  }
}

/** @param {string} selector A CSS selector, or an XPath in autoconsent's notation. */
function exists(selector) {
  if (!selector.startsWith("xpath/")) return Boolean(document.querySelector(selector));
  const path = selector.slice("xpath/".length);
  return document.evaluate(path, document, null, XPathResult.BOOLEAN_TYPE).booleanValue;
}

/** @param {(typeof NAMES)[number]} library */
const isOpen = (library) => LIBRARIES[library].open.some(exists);

async function watchForAdapters() {
  for (;;) {
    const library = await until(() => NAMES.find(isOpen), 0.3);
    hasAdapter = true;
    /** @type {Outcome | "unreadable" | undefined} */
    const outcome = await call("answer", library);
    if (outcome === "unreadable") return call("refuse");
    if (outcome) report(outcome);
    // A site may ask again, even at once, about a service that it has added.
    if (outcome?.reasons) await rest(0.2, 250);
    else await until(() => !isOpen(library), 0.2);
  }
}

/** autoconsent is large, so it is loaded only into a frame with a sign of one of its banners. */
async function watchForOthers() {
  /** @type {string[] | undefined} */
  const signs = await call("signs");
  if (!signs) return;
  const isTooLate = () => hasAdapter || globalThis.leewayClicked;
  await until(() => isTooLate() || signs.some(exists), 2, 750);
  if (!isTooLate()) await call("refuse");
}

/** @param {MouseEvent} event */
function noteClick({ isTrusted, target }) {
  if (!isTrusted || !(target instanceof Element)) return;
  globalThis.leewayClicked = true;
  if (NAMES.some((name) => target.closest(LIBRARIES[name].parts))) globalThis.leewayByHand = true;
}

addEventListener("click", noteClick, true);
document.addEventListener("DOMContentLoaded", () => {
  watchForAdapters();
  watchForOthers();
});
