import { addScript, SWITCHES } from "/switches.js";

await addScript("/npm/tarteaucitronjs/tarteaucitron.js");
const TYPES = { analytics: "analytic", marketing: "ads", support: "support" };
tarteaucitron.job = [];
for (const { id, title, description, purpose, required, exempt } of SWITCHES) {
  if (required) continue;
  tarteaucitron.services[id] = {
    key: id,
    type: TYPES[purpose] ?? "other",
    name: `${title} ${description}`,
    needConsent: !exempt,
    cookies: [],
    js: () => window.started.push(id),
  };
  tarteaucitron.job.push(id);
}
tarteaucitron.init({ privacyUrl: "/privacy" });
