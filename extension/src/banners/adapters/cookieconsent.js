/** CookieConsent 3. Sites that bundle it expose no API, so this uses its controls. */

/** @type {Adapter["read"]} */
export function read() {
  const root = document.getElementById("cc-main");
  // The library builds its switches when the pointer first reaches this button.
  root?.querySelector(".cm__btn[data-role=show]")?.dispatchEvent(new Event("mouseenter"));

  // The site picks the name of the cookie, or of the entry in local storage.
  const isChoice = (/** @type {string} */ text) => /consentId.+lastConsentTimestamp/.test(text);
  const cookie = document.cookie.split("; ").find(isChoice)?.replace(/^.*?=/, "");
  const text = cookie ? decodeURIComponent(cookie) : Object.values(localStorage).find(isChoice);
  const choice = text ? JSON.parse(text) : null;

  /** @type {HTMLInputElement[]} */
  const inputs = Array.from(
    root?.querySelectorAll("input.section__toggle:not([data-category])") ?? [],
  );
  if (!choice && !root?.querySelector(".pm__btn[data-role=save]")) return null;
  const ids = inputs.length ? inputs.map((input) => input.value) : Object.keys(choice.services);
  return ids.map((id, n) => {
    const section = inputs[n]?.closest(".pm__section--toggle");
    const title = section?.querySelector(".toggle__label")?.textContent ?? id;
    return {
      id,
      title,
      names: [id, title],
      description: Array.from(
        section?.querySelectorAll(".pm__section-desc, .pm__service-title, td") ?? [],
        (part) => part.textContent,
      ).join(" "),
      required: inputs[n]?.disabled ?? false,
      stored: choice ? choice.categories.includes(id) : null,
    };
  });
}

/** @type {Adapter["write"]} */
export function write(choices) {
  /** @type {(role: string) => HTMLElement | null} */
  const button = (role) => document.querySelector(`#cc-main [data-role=${role}]`);
  // Refusing everything first also switches off the categories that the banner does not list.
  button("necessary")?.click();
  /** @type {NodeListOf<HTMLInputElement>} */
  const inputs = document.querySelectorAll("#cc-main input.section__toggle:not([data-category])");
  for (const input of inputs) {
    if (input.disabled) continue;
    // A click sets the category's services too, so each switch gets one, wherever it stood.
    input.checked = choices[input.value] !== true;
    input.click();
  }
  button("save")?.click();
}

/** @type {Adapter["show"]} */
export function show() {
  const page = document.documentElement.classList;
  page.add("show--consent");
  document.querySelector("#cc-main .cm")?.setAttribute("aria-hidden", "false");
  // The library believes that its banner is closed, so it would not close it again.
  document.getElementById("cc-main")?.addEventListener("click", ({ target }) => {
    const answers = "[data-role=all], [data-role=necessary], [data-role=save], .cm__btn--close";
    if (target instanceof Element && target.closest(answers)) page.remove("show--consent");
  });
}
