/** Runs functions in a page. The browser copies their source text, so they must stand alone. */

/**
 * The function's result in each of the frames. The page can tamper with a result from "MAIN".
 * @template {any[]} Args
 * @template Result
 * @param {Frame} target
 * @param {"MAIN" | "ISOLATED"} world
 * @param {(...args: Args) => Result} func
 * @param {Args} args
 * @returns {Promise<(Awaited<Result> | undefined)[]>}
 */
export async function runIn(target, world, func, ...args) {
  const injection = { target, world, func, args, injectImmediately: true };
  const results = await chrome.scripting.executeScript(injection);
  return results.map(({ result }) => /** @type {any} */ (result) ?? undefined);
}

/**
 * A site goes by its host name. Pages that are not on the web have none.
 * @param {string | undefined} url
 */
export function siteOf(url) {
  return url && /^https?:/.test(url) ? new URL(url).hostname.replace(/^www\./, "") : undefined;
}
