/**
 * The consent libraries that have an adapter. One of `open` matches while the banner shows,
 * `parts` holds all of its controls, and `rules` are autoconsent's names for it.
 */
export const LIBRARIES = {
  cookieconsent: {
    open: [".show--consent #cc-main"],
    parts: "#cc-main",
    rules: ["cookieconsent3"],
  },
  klaro: {
    open: [".klaro .cookie-notice", ".klaro .cookie-modal"],
    parts: ".klaro",
    rules: ["Klaro"],
  },
  orejime: { open: [".orejime-Banner", ".orejime-Modal"], parts: ".orejime-Env", rules: [] },
  tarteaucitron: {
    open: ["#tarteaucitronAlertBig[style*='display: block']"],
    parts: "#tarteaucitronRoot",
    rules: ["tarteaucitron deny", "tarteaucitron.js"],
  },
};

/** @typedef {keyof typeof LIBRARIES} Library */
