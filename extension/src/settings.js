/** All that the extension stores. */

export const ALL_SITES = { origins: ["*://*/*"] };
const DEFAULTS = {
  port: 8642,
  token: "",
  /** The code of the last pairing, which the person compares with the one on Leeway's page. */
  code: "",
  banners: false,
  gpc: false,
};

/** @returns {Promise<typeof DEFAULTS>} */
export const settings = () => chrome.storage.local.get(DEFAULTS);

/** @param {Partial<typeof DEFAULTS>} changes */
export const save = (changes) => chrome.storage.local.set(changes);

export async function answersBanners() {
  return (await settings()).banners && chrome.permissions.contains(ALL_SITES);
}

/**
 * A pause in a private window is held in memory, until the last such window closes.
 * @param {string} site
 * @param {boolean} isPrivate
 * @param {boolean} paused
 */
export function setPaused(site, isPrivate, paused) {
  const key = `paused:${site}`;
  if (isPrivate) return chrome.storage.session.set({ [key]: paused });
  return paused ? chrome.storage.local.set({ [key]: true }) : chrome.storage.local.remove(key);
}

/**
 * @param {string | undefined} site
 * @param {boolean} isPrivate
 */
export async function isPaused(site, isPrivate) {
  const key = `paused:${site}`;
  const inMemory = isPrivate ? await chrome.storage.session.get(key) : {};
  return Boolean(inMemory[key] ?? (await chrome.storage.local.get(key))[key]);
}

export async function forgetPrivateWindows() {
  const windows = await chrome.windows.getAll();
  if (!windows.some((window) => window.incognito)) await chrome.storage.session.clear();
}
