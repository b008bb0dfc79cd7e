/** These functions are copied into the page, so each stands alone. */

/**
 * The page itself if it is a policy or an app's store page, or else the address of its policy.
 * @returns {{url: string, html?: string} | undefined}
 */
export function findPolicy() {
  const POLICY =
    /\b(privacy|data protection)( (&|and) \w+)? (polic(y|ies)|notice|statement)|terms of privacy/i;
  const links = Array.from(document.querySelectorAll("a")).filter((a) => /^https?:/.test(a.href));

  // Google Play's page for an app has only a summary, and links to the details.
  const details = links.find((a) => a.href.startsWith(`${origin}/store/apps/datasafety`));
  const isStore = ["apps.apple.com", "play.google.com"].includes(location.hostname);
  if (isStore && details && !location.pathname.endsWith("/datasafety"))
    return { url: details.href };

  // A title that merely mentions a privacy policy, such as an article's, is longer than these.
  const titles = [document.title, document.querySelector("h1")?.textContent ?? ""]
    .flatMap((title) => title.split(/ [|·–—-] /))
    .filter((title) => title.trim().split(/\s+/).length <= 6);
  const isPolicy =
    titles.some((title) => POLICY.test(title)) ||
    /\/privacy([_-]?(policy|notice|statement))?(\.\w+)?\/?$/i.test(location.pathname);
  if (document.contentType === "application/pdf") return { url: location.href };
  if (isStore || isPolicy) return { url: location.href, html: document.documentElement.outerHTML };

  // The site's own link beats one to another company's policy, and a later one is in the footer.
  const site = location.hostname.replace(/^www\./, "");
  const rank = (/** @type {HTMLAnchorElement} */ link) => {
    const text = link.textContent.trim().replace(/\s+/g, " ");
    // "Privacy policy" beats "Privacy", which beats "Job applicants' privacy notice".
    const fit = [
      POLICY.test(text) && text.length < 60,
      /^(\w+ (&|and) )?privacy( (&|and) \w+)?$/i.test(text),
      link.relList.contains("privacy-policy") || text.search(POLICY) === 0,
    ].lastIndexOf(true);
    const isOwn = `.${link.hostname}`.endsWith(`.${site}`) || site.endsWith(`.${link.hostname}`);
    return fit < 0 ? 0 : 1 + fit + (isOwn ? 3 : 0);
  };
  const best = links
    .filter((link) => rank(link) && link.href.split("#")[0] !== location.href.split("#")[0])
    .sort((a, b) => rank(a) - rank(b))
    .at(-1);
  return best && { url: best.href };
}

/**
 * Fetches a file without cookies. It comes back in base 64, since only text can leave a page.
 * @param {string} url
 * @returns {Promise<string | undefined>}
 */
export async function download(url) {
  try {
    const response = await fetch(url, {
      credentials: "omit",
      cache: "no-store",
      referrerPolicy: "no-referrer",
      signal: AbortSignal.timeout(30_000),
    });
    return response.ok ? new Uint8Array(await response.arrayBuffer()).toBase64() : undefined;
  } catch {
    return undefined;
  }
}
