/** Nothing runs in a page until the person turns banners on. */
import { ALL_SITES, answersBanners, settings } from "../settings.js";

/** @type {Omit<chrome.scripting.RegisteredContentScript, "id">} */
const EVERYWHERE = { matches: ALL_SITES.origins, allFrames: true, runAt: "document_start" };
/** @type {chrome.declarativeNetRequest.Rule[]} */
const GPC_HEADER = [
  // A rule that names no types of resource covers all but the main frame, so it takes two.
  { resourceTypes: [/** @type {const} */ ("main_frame")] },
  {},
].map((condition, index) => ({
  id: index + 1,
  condition,
  action: {
    type: "modifyHeaders",
    requestHeaders: [{ header: "Sec-GPC", operation: "set", value: "1" }],
  },
}));

/** Makes the registered scripts and the GPC header match the settings, one update at a time. */
export function updateScripts() {
  return navigator.locks.request("scripts", async () => {
    const on = await answersBanners();
    const gpc = on && (await settings()).gpc;
    await chrome.declarativeNetRequest.updateDynamicRules({
      removeRuleIds: GPC_HEADER.map((rule) => rule.id),
      addRules: gpc ? GPC_HEADER : [],
    });
    await setRegistered(gpc, { ...EVERYWHERE, id: "gpc", js: ["gpc.js"], world: "MAIN" });
    await setRegistered(on, { ...EVERYWHERE, id: "watch", js: ["watch.js"] });
  });
}

/**
 * @param {boolean} wanted
 * @param {chrome.scripting.RegisteredContentScript} script
 */
async function setRegistered(wanted, script) {
  const filter = { ids: [script.id] };
  const [registered] = await chrome.scripting.getRegisteredContentScripts(filter);
  if (wanted && !registered) await chrome.scripting.registerContentScripts([script]);
  if (!wanted && registered) await chrome.scripting.unregisterContentScripts(filter);
}
