/** The pop-up. Opening it checks the site. */
import { siteOf } from "../frames.js";
import { LeewayError, pair, visit } from "../leeway.js";
import { settings } from "../settings.js";
import { checkSite } from "./check.js";
import { showBanners } from "./choices.js";
import { button, byId, make, showTrouble } from "./dom.js";

async function start() {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  const site = siteOf(tab.url);
  if (!(await settings()).token) return showPairing();
  if (site) byId("site").textContent = site;
  showBanners(tab, site).catch(showTrouble);
  try {
    // Nothing is fetched from the site unless Leeway is there to read it.
    await visit(site ?? "");
    if (site) await checkSite(/** @type {import("./check.js").Tab} */ (tab), site);
    else byId("check").append(make("p", "Open a website to check its privacy policy."));
  } catch (error) {
    byId("check").querySelector(".hint")?.remove();
    const status = error instanceof LeewayError ? error.status : undefined;
    if (status === 401) await showPairing();
    if (status === 0) byId("check").replaceChildren(button("Pair on another port", showPairing));
    throw error;
  }
}

async function showPairing() {
  const { port, code } = await settings();
  byId("port").valueAsNumber = port;
  byId("code").textContent = code && `This browser's last code is ${code}.`;
  byId("pairing").hidden = false;
  byId("pairing").onsubmit = (event) => {
    event.preventDefault();
    pair(byId("port").valueAsNumber).catch(showTrouble);
  };
}

start().catch(showTrouble);
