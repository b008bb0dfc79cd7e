/** Calls to the Leeway on this computer. */
import { save, settings } from "./settings.js";

/** Its message is a sentence for the person. */
export class LeewayError extends Error {
  /**
   * @param {string} message
   * @param {number} status The reply's HTTP status, or 0 if there was none.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {string} path */
export async function addressOf(path) {
  return `http://127.0.0.1:${(await settings()).port}${path}`;
}

/**
 * @param {string} route
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function ask(route, body, seconds = 60) {
  const { token } = await settings();
  const response = await fetch(await addressOf(`/api/extension/${route}`), {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
    credentials: "omit",
    redirect: "error",
    signal: AbortSignal.timeout(seconds * 1000),
  }).catch((error) => {
    const slow = error.name === "TimeoutError";
    throw new LeewayError(slow ? "Leeway did not reply in time." : "Leeway is not running.", 0);
  });
  const reply = await response.json().catch(() => {
    throw new LeewayError("The reply did not come from Leeway. Check the port.", 0);
  });
  if (!response.ok) throw new LeewayError(reply.error.replace(/\.?$/, "."), response.status);
  return reply;
}

/**
 * The verdict on a kept site. The reply also tells whether the person's rules call for GPC.
 * @param {string} site
 * @returns {Promise<Report["verdict"] | null>}
 */
export async function visit(site) {
  const { verdict, gpc } = await ask("site", { site });
  if (gpc !== (await settings()).gpc) await save({ gpc });
  return verdict;
}

/**
 * Gets a token, which works once the person confirms on the page that this opens.
 * @param {number} port
 */
export async function pair(port) {
  await save({ port });
  const { token, code, page } = await ask("pair", {});
  await save({ token, code });
  await chrome.tabs.create({ url: await addressOf(page) });
}
