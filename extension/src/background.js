/** The extension's service worker. It alone talks to both the pages and Leeway. */
import { answerBanner } from "./banners/answer.js";
import { evaluate, rulesFor, signsOf } from "./banners/autoconsent.js";
import { updateScripts } from "./banners/scripts.js";
import { runIn, siteOf } from "./frames.js";
import { showBadge } from "./icon.js";
import { visit } from "./leeway.js";
import { answersBanners, forgetPrivateWindows, isPaused, settings } from "./settings.js";

/** @typedef {{frame: Frame, url: string, isTop: boolean, tabId: number, isPrivate: boolean}} From */

/** @type {Record<string, (from: From, detail: any) => Promise<unknown>>} */
const CONTENT_SCRIPT_CALLS = {
  signs: async (from) => signsOf(await rulesFor(from.url, from.isTop)),
  rules: (from) => rulesFor(from.url, from.isTop),
  answer: (from, library) => answerBanner(from.frame, library, from.isPrivate),
  refuse: (from) => chrome.scripting.executeScript({ target: from.frame, files: ["refuse.js"] }),
  evaluate: (from, snippet) => evaluate(from.frame, snippet),
  warn: (from) => showBadge(from.tabId, "warning"),
  // A click in the top page may be what opened a consent tool's frame.
  untouched: async ({ tabId }) => {
    const [untouched] = await runIn({ tabId }, "ISOLATED", () => !globalThis.leewayClicked);
    return untouched;
  },
};

/**
 * A call gets no answer while banners are off, or paused for the site in the address bar.
 * @param {{call: string, detail: unknown}} message
 * @param {chrome.runtime.MessageSender} sender
 */
async function handle({ call, detail }, { tab, url = "", frameId = 0, documentId }) {
  if (tab?.id === undefined || !(await answersBanners())) return undefined;
  if (await isPaused(siteOf(tab.url), tab.incognito)) return undefined;
  const tabId = tab.id;
  const frame = documentId ? { tabId, documentIds: [documentId] } : { tabId, frameIds: [frameId] };
  const from = { frame, url, isTop: frameId === 0, tabId, isPrivate: tab.incognito };
  return CONTENT_SCRIPT_CALLS[call](from, detail);
}

/**
 * The browser tells the extension a tab's address only for sites that it has permission for.
 * @param {number} tabId
 * @param {string} site
 */
async function showVerdict(tabId, site) {
  const verdict = (await settings()).token && (await visit(site));
  const hasWarning = (await chrome.action.getBadgeText({ tabId })) === "!";
  if (verdict && !hasWarning) await showBadge(tabId, verdict);
}

// A tab may close, and Leeway may be off, at any moment. Neither is worth an error in the log.
const ignore = () => undefined;

chrome.runtime.onMessage.addListener((message, sender, reply) => {
  handle(message, sender).catch(ignore).then(reply);
  return true;
});
chrome.tabs.onUpdated.addListener((tabId, change, tab) => {
  const site = siteOf(tab.url);
  if (site && change.status === "complete") showVerdict(tabId, site).catch(ignore);
});
chrome.windows.onRemoved.addListener(forgetPrivateWindows);
chrome.runtime.onInstalled.addListener(updateScripts);
chrome.runtime.onStartup.addListener(updateScripts);
chrome.permissions.onAdded.addListener(updateScripts);
chrome.permissions.onRemoved.addListener(updateScripts);
chrome.storage.local.onChanged.addListener(updateScripts);
// Keeps the token from content scripts, which share a process with the page. Firefox lacks this.
chrome.storage.local.setAccessLevel?.({ accessLevel: "TRUSTED_CONTEXTS" });
