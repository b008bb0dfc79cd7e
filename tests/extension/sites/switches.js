// What every made-up site asks for, whichever library it uses. ?extra=[…] adds switches.
export const SWITCHES = [
  { id: "necessary", title: "Strictly necessary", purpose: "necessary", required: true },
  { id: "visits", title: "Analytics", purpose: "analytics", description: "Counts visits." },
  { id: "offers", title: "Marketing", purpose: "marketing", preset: true },
  { id: "helper", title: "Support chat", purpose: "support" },
  { id: "mystery", title: "Extras", purpose: "extras", preset: true },
  { id: "twofaced", title: "Statistics", purpose: "analytics", description: "Also picks ads." },
  ...JSON.parse(new URLSearchParams(location.search).get("extra") ?? "[]"),
].map((given) => ({ description: "", required: false, preset: false, ...given }));

// The ids of the services that the library has started.
window.started = [];

export function addScript(src) {
  const script = Object.assign(document.createElement("script"), { src });
  document.head.append(script);
  return new Promise((resolve) => script.addEventListener("load", resolve));
}

export function addStyle(href) {
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
}
