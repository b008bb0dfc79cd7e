/** The pop-up's part on cookie banners. */
import { ADAPTERS } from "../banners/adapters/index.js";
import { runIn } from "../frames.js";
import { ALL_SITES, answersBanners, isPaused, save, setPaused } from "../settings.js";
import { byId, make } from "./dom.js";

/**
 * @param {chrome.tabs.Tab} tab
 * @param {string | undefined} site
 */
export async function showBanners(tab, site) {
  const [answer, pause] = [byId("answer"), byId("pause")];
  answer.checked = await answersBanners();
  pause.checked = await isPaused(site, tab.incognito);
  byId("pausing").hidden = !site || !answer.checked;
  byId("banners").hidden = false;

  answer.onchange = async () => {
    // The browser's question may close the pop-up, so the wish is saved before it is answered.
    const saved = save({ banners: answer.checked });
    if (answer.checked) await chrome.permissions.request(ALL_SITES);
    else await chrome.permissions.remove(ALL_SITES).catch(() => undefined);
    await saved;
    await showBanners(tab, site);
  };
  pause.onchange = () => site && setPaused(site, tab.incognito, pause.checked);
  if (site && tab.id) await showChoices({ tabId: tab.id, allFrames: true });
}

/**
 * Shows what the site itself has stored. The extension keeps no record of it.
 * @param {Frame} frames
 */
async function showChoices(frames) {
  const found = await runIn(frames, "ISOLATED", () => globalThis.leewayOutcome);
  const outcomes = found.filter((outcome) => outcome !== undefined);
  const reasons = new Map(outcomes.flatMap((outcome) => Object.entries(outcome.reasons ?? {})));
  const reads = Object.values(ADAPTERS).map((adapter) => runIn(frames, "MAIN", adapter.read));
  const switches = (await Promise.all(reads)).flat().flatMap((read) => read ?? []);

  const rows = switches
    .filter((one) => one.stored !== null)
    .map(({ id, title, required, stored }) => {
      const reason = required ? "The site requires it." : reasons.get(id);
      const name = make("span", String(title), make("span.hint", reason));
      return make("li", name, stored ? make("span.badge.yes", "On") : make("span.badge", "Off"));
    });
  byId("choices").replaceChildren(
    ...outcomes.map(({ message, warning }) => make(warning ? "p.notice.warning" : "p", message)),
    make("ul.list", ...rows),
  );
}
