/** Builds the pop-up's elements. Strings always become text, never markup. */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * @param {string} tag A tag with its classes, such as "p.hint".
 * @param {...(Node | string | false | null | undefined)} children Those that are empty are left out.
 */
export function make(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * A button that acts once on a double click.
 * @param {string} label
 * @param {() => Promise<unknown>} act
 */
export function button(label, act, style = "quiet") {
  const element = /** @type {HTMLButtonElement} */ (make(`button.${style}`, label));
  element.addEventListener("click", async () => {
    element.disabled = true;
    await act().catch(showTrouble);
    element.disabled = false;
  });
  return element;
}

/** @param {Error} error */
export function showTrouble({ message }) {
  byId("trouble").textContent = message;
  byId("trouble").hidden = false;
}
