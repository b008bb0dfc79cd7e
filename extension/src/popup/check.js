/** The pop-up's part on the site's privacy policy. */
import { runIn } from "../frames.js";
import { showBadge } from "../icon.js";
import { addressOf, ask } from "../leeway.js";
import { mark } from "../page/mark.js";
import { download, findPolicy } from "../page/policy.js";
import { button, byId, make } from "./dom.js";

const VERDICTS = { accept: "Accept", ask: "Ask", reject: "Reject" };
const ANSWERS = { yes: "Yes", maybe: "Maybe", no: "No" };

/** @typedef {chrome.tabs.Tab & {id: number, url: string}} Tab */
/** @typedef {{site: string, content: string}} Found A policy's bytes, in base 64. */

/** @param {...(Node | false | undefined)} parts */
const show = (...parts) => byId("check").replaceChildren(make("div", ...parts));
/** @param {string} url */
const accessTo = (url) => ({ origins: [`${new URL(url).protocol}//${new URL(url).hostname}/*`] });

/**
 * @param {Tab} tab
 * @param {string} site
 */
export async function checkSite(tab, site) {
  show(make("p.hint", "Reading the privacy policy…"));
  const [page] = await runIn({ tabId: tab.id }, "ISOLATED", findPolicy);
  if (!page) {
    return show(make("p", "This page has no link to a privacy policy. Open the policy itself."));
  }
  const { url, html } = page;
  const host = new URL(url).hostname;
  const open = button("Open the policy", () => chrome.tabs.create({ url, windowId: tab.windowId }));
  /** @param {string | undefined} content */
  const check = async (content) => {
    byId("address").textContent = html ? "" : `Policy: ${host}${new URL(url).pathname}`;
    if (!content) return show(make("p", `The policy at ${host} could not be fetched.`), open);
    const found = { site, content };
    /** @type {Report} */
    const report = await ask("check", found).catch((error) => {
      show(!html && open); // A policy that scripts build can be read only once it is open.
      throw error;
    });
    await showReport(tab, found, report, html ? undefined : open);
  };

  if (html) return check(new TextEncoder().encode(html).toBase64());
  if (await chrome.permissions.contains(accessTo(url))) return check(await download(url));
  if (new URL(url).origin === new URL(tab.url).origin) {
    const [content] = await runIn({ tabId: tab.id }, "ISOLATED", download, url);
    return check(content);
  }
  const allow = button(`Read it from ${host}`, async () => {
    if (!(await chrome.permissions.request(accessTo(url)))) return;
    const content = await download(url);
    await chrome.permissions.remove(accessTo(url));
    await check(content);
  });
  // The browser would store that permission, so a private window does not ask for it.
  const ways = make("p.row.tight", !tab.incognito && allow, open);
  show(make("p", "The policy is at another address."), ways);
}

/**
 * @param {Tab} tab
 * @param {Found} found
 * @param {Report} report
 * @param {HTMLElement} [open] A button that opens the policy, unless it is the open page.
 */
async function showReport(tab, found, report, open) {
  const { verdict, findings, worse, question, kept, changed } = report;
  const mayStore = !tab.incognito;
  /** @type {(route: string, more?: object) => Promise<void>} */
  const send = async (route, more) =>
    showReport(tab, found, await ask(route, { ...found, ...more }), open);
  const keep = async () => {
    // The icon can show a verdict only on a site whose address the extension may see.
    const asking = chrome.permissions.request(accessTo(tab.url));
    await Promise.all([send("keep"), asking]);
  };
  const openInLeeway = async () => {
    const { page } = await ask("page", found);
    await chrome.tabs.create({ url: await addressOf(page) });
  };
  const answers = Object.entries(ANSWERS).map(([answer, label]) =>
    button(label, () => send("answer", { question: question?.id, answer }), answer),
  );

  show(
    make("p", make(`span.badge.${verdict}`, VERDICTS[verdict]), " ", report.summary),
    changed && make("p.notice.warning", "This policy has changed since you kept it."),
    make(
      "p.row.tight",
      mayStore && !kept && button("Keep this service", keep),
      mayStore && changed && button("Keep this version", keep),
      mayStore && report.has_page && button("See all in Leeway", openInLeeway),
      open,
    ),
    worse.length > 0 && make("div", make("h2", "What got worse"), ...worse.map(card)),
    findings.length > 0 && make("div", make("h2", "Why"), ...findings.map(card)),
    report.more > 0 && make("p.hint", `Leeway's page has ${report.more} more.`),
    mayStore &&
      question !== null &&
      make(
        "div",
        make("h2", "Is this fine?"),
        card(question),
        make("p.row.tight", ...answers),
        !kept && make("p.hint", "Answering also keeps this service in Leeway."),
      ),
  );
  if (kept) await showBadge(tab.id, verdict);
  if (!open) await runIn({ tabId: tab.id }, "ISOLATED", mark, report.marks);
}

/** @param {Point} point */
function card({ title, quotes, notes }) {
  return make(
    "div.card",
    make("p", make("strong", title)),
    ...quotes.map((quote) => make("blockquote", quote)),
    ...notes.map((note) => make("p.hint", note)),
  );
}
