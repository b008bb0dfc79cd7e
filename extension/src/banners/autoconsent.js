/** The service worker's share of autoconsent's work. */
import { decodeRules, evalSnippets, filterCompactRules } from "@duckduckgo/autoconsent";
import { runIn } from "../frames.js";
import { LIBRARIES } from "./libraries.js";

/** autoconsent has these banners as code, not as rules. These are the elements that it looks for. */
const SIGNS_IN_CODE = [
  "#onetrust-banner-sdk",
  "#CybotCookiebotDialog",
  "#Cookiebot",
  "#cmpbox",
  "#cmpwrapper",
  "#truste-consent-track",
  "#truste-show-consent",
  "#_evidon_banner",
  "#cmp-app-container",
  ".cmp-root",
  ".unic",
  ".message-overlay",
  ".message-container",
  ".priv-save-btn",
  "tiktok-cookie-banner",
  "button[class*=Pills__StyledPill]",
];
const WITH_ADAPTER = Object.values(LIBRARIES).flatMap((library) => library.rules);

/** @type {Promise<import("@duckduckgo/autoconsent").IndexedCMPRuleset> | undefined} */
let allRules;

/**
 * @param {string} url
 * @param {boolean} mainFrame
 */
export async function rulesFor(url, mainFrame) {
  allRules ??= fetch("autoconsent/rules.json").then((response) => response.json());
  return filterCompactRules(await allRules, { url, mainFrame });
}

/**
 * Selectors of which one matches wherever one of these rules could.
 * @param {import("@duckduckgo/autoconsent").CompactCMPRuleset} rules
 */
export function signsOf(rules) {
  const signs = decodeRules(rules)
    .filter((rule) => !rule.cosmetic && !WITH_ADAPTER.includes(rule.name))
    .flatMap((rule) => rule.detectCmp.map(neededBy).find((selectors) => selectors.length) ?? []);
  return [...new Set([...SIGNS_IN_CODE, ...signs.flatMap(quickToFind)])];
}

/**
 * A browser looks up one plain selector in an index, but walks the whole page for a list of them,
 * for a `*` or for an XPath.
 * @param {string} selector
 */
function quickToFind(selector) {
  const [, id] = selector.match(/^xpath\/\/\/\*\[@id="([a-z][\w-]*)"\]/) ?? [];
  if (id) return [`#${id}`];
  if (selector.startsWith("xpath/")) return [selector];
  const commaOutsideBrackets = /,(?![^[(]*[\])])/;
  return selector.split(commaOutsideBrackets).map((part) => part.trim().replace(/ \*$/, ""));
}

/**
 * @param {import("@duckduckgo/autoconsent").AutoConsentRuleStep} step
 * @returns {string[]}
 */
function neededBy(step) {
  if (step.negated) return [];
  if (step.any) return step.any.flatMap(neededBy);
  // A list is a path through frames and shadow roots, and its first step is in the page itself.
  return [step.exists ?? step.visible ?? []].flat().slice(0, 1);
}

/**
 * Runs one of autoconsent's own snippets, which need the page's variables.
 * @param {Frame} frame
 * @param {keyof typeof evalSnippets} name
 */
export async function evaluate(frame, name) {
  const [result] = await runIn(frame, "MAIN", evalSnippets[name]);
  return Boolean(result);
}
