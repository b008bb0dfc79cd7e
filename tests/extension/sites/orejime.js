import { addScript, addStyle, SWITCHES } from "/switches.js";

const [necessary, ...optional] = SWITCHES.map(({ id, title, description, required }) => ({
  id,
  title,
  description,
  isMandatory: required,
  cookies: [],
}));
window.orejimeConfig = {
  privacyPolicyUrl: "/privacy",
  purposes: [necessary, { id: "optional", title: "Your choice", purposes: optional }],
};
for (const { id } of SWITCHES) {
  const template = document.body.appendChild(document.createElement("template"));
  template.dataset.purpose = id;
  const script = template.content.appendChild(document.createElement("script"));
  script.textContent = `window.started.push(${JSON.stringify(id)})`;
}
addStyle("/npm/orejime/dist/orejime-standard.css");
addScript("/npm/orejime/dist/orejime-standard-en.js");
