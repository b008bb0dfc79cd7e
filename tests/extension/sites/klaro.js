import { addScript, SWITCHES } from "/switches.js";

window.klaroConfig = {
  acceptAll: true,
  services: SWITCHES.map(({ id, title, description, purpose, required, preset }) => ({
    name: id,
    title,
    description,
    purposes: [purpose],
    required,
    default: preset,
    callback: (on) => on && window.started.push(id),
  })),
};
addScript("/npm/klaro/dist/klaro.js");
