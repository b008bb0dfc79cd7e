/** Orejime 3, through its manager. Its purposes may stand in groups. */

/** @type {Adapter["read"]} */
export function read() {
  const config = window.orejime?.manager && window.orejime.config;
  if (!config) return null;
  const { name = "eu-consent", parse = JSON.parse } = config.cookie ?? {};
  const cookie = document.cookie.split("; ").find((pair) => pair.startsWith(`${name}=`));
  const stored = cookie ? parse(decodeURIComponent(cookie.slice(name.length + 1))) : {};

  /** @type {(purpose: any, groups: any[]) => Switch[]} */
  const switchesOf = (purpose, groups) => {
    const path = [...groups, purpose];
    if (purpose.purposes) {
      return purpose.purposes.flatMap((/** @type {any} */ inner) => switchesOf(inner, path));
    }
    return [
      {
        id: purpose.id,
        title: purpose.title ?? purpose.id,
        names: path.flatMap((step) => [step.id ?? "", step.title ?? ""]),
        description: path.map((step) => step.description).join(" "),
        required: Boolean(purpose.isMandatory),
        stored: stored[purpose.id] ?? null,
      },
    ];
  };
  return config.purposes.flatMap((/** @type {any} */ purpose) => switchesOf(purpose, []));
}

/** @type {Adapter["write"]} */
export function write(choices) {
  const { manager } = window.orejime;
  // The banner closes only when every purpose has been set, the mandatory ones too.
  manager.setConsents({ ...manager.getAllConsents(), ...choices });
}

/** @type {Adapter["show"]} */
export function show() {
  window.orejime.prompt();
}
