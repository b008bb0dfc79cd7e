/** Klaro, through its consent manager. It has a switch for each service. */

/** @type {Adapter["read"]} */
export function read() {
  const manager = window.klaro?.getManager?.();
  if (!manager) return null;
  const { services, translations = {}, required = false } = manager.config;
  const stored = JSON.parse(decodeURIComponent(manager.store.get() ?? "{}"));
  return services.map((/** @type {any} */ service) => ({
    id: service.name,
    title: service.title ?? service.name,
    // Klaro asks for a contextual service where it is used, so that one gets no name and stays off.
    names: service.contextualConsentOnly ? [] : [(service.purposes ?? []).join(", ")],
    description: [
      service,
      ...Object.values(service.translations ?? {}),
      ...Object.values(translations).map((/** @type {any} */ words) => words[service.name]),
    ]
      .flatMap((words) => [words?.name, words?.title, words?.description])
      .join(" "),
    required: service.required ?? required,
    stored: stored[service.name] ?? null,
  }));
}

/** @type {Adapter["write"]} */
export function write(choices) {
  const manager = window.klaro.getManager();
  for (const [id, on] of Object.entries(choices)) manager.updateConsent(id, on);
  manager.saveAndApplyConsents("save");
}

/** @type {Adapter["show"]} */
export function show() {
  window.klaro.show();
}
