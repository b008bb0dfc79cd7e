// Bundled as a module, so the page has no global CookieConsent.
import { run } from "/npm/vanilla-cookieconsent/dist/cookieconsent.esm.js";
import { addStyle, SWITCHES } from "/switches.js";

addStyle("/npm/vanilla-cookieconsent/dist/cookieconsent.css");
const started = (id) => ({ [id]: { onAccept: () => window.started.push(id) } });
run({
  hideFromBots: false,
  categories: Object.fromEntries(
    SWITCHES.map(({ id, required, preset }) => [
      id,
      { readOnly: required, enabled: required || preset, services: started(id) },
    ]),
  ),
  language: {
    default: "en",
    translations: {
      en: {
        consentModal: {
          title: "We use cookies",
          acceptAllBtn: "Accept all",
          acceptNecessaryBtn: "Reject all",
          showPreferencesBtn: "Manage",
        },
        preferencesModal: {
          title: "Preferences",
          acceptAllBtn: "Accept all",
          acceptNecessaryBtn: "Reject all",
          savePreferencesBtn: "Save",
          sections: SWITCHES.map(({ id, title, description }) => ({
            title,
            description,
            linkedCategory: id,
          })),
        },
      },
    },
  },
});
