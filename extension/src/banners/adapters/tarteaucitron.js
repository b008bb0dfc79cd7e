/** tarteaucitron.js, through its user interface's API. It has a switch for each service. */

/** @type {Adapter["read"]} */
export function read() {
  const library = window.tarteaucitron;
  if (!library?.job || !library.services) return null;
  /** @type {any[]} */
  const services = library.job.map((/** @type {string} */ key) => library.services[key]);
  const cookie = library.cookie.read().split("!");
  const isOn = (/** @type {any} */ service) => cookie.includes(`${service.key}=true`);
  const isOff = (/** @type {any} */ service) => cookie.includes(`${service.key}=false`);
  // The library stores a site's defaults as if they were choices. They count as the person's only
  // once a service that waits for an answer has one.
  const waits = (/** @type {any} */ service) =>
    service.needConsent &&
    (service.defaultState ?? library.parameters.serviceDefaultState) === "wait";
  const waiting = services.filter(waits);
  const answered = !waiting.length || waiting.some((service) => isOn(service) || isOff(service));
  return services.map((service) => ({
    id: service.key,
    title: service.name,
    names: [service.type],
    description: service.name,
    required: false,
    stored: isOff(service) ? false : isOn(service) && answered ? true : null,
  }));
}

/** @type {Adapter["write"]} */
export function write(choices) {
  const { userInterface } = window.tarteaucitron;
  // Refusals go last, since allowing one service can switch on another.
  const acceptsFirst = Object.entries(choices).sort(([, a], [, b]) => Number(b) - Number(a));
  for (const [key, on] of acceptsFirst) userInterface.respond({ id: `${key}Allowed` }, on);
  userInterface.closeAlert();
}

/** @type {Adapter["show"]} */
export function show() {
  window.tarteaucitron.userInterface.openAlert();
}
