/** What the two content scripts share. */

/**
 * Calls the service worker. The result is missing if the call failed or the site is paused.
 * @param {string} name
 * @param {unknown} [detail]
 */
export const call = (name, detail) => chrome.runtime.sendMessage({ call: name, detail });

/** @param {Outcome} outcome */
export function report(outcome) {
  globalThis.leewayOutcome = outcome;
  if (outcome.warning) call("warn");
}
