/** Refuses a banner that has no adapter, through autoconsent. */
import AutoConsent from "@duckduckgo/autoconsent";
import { call, report } from "./content.js";

// Hiding a banner refuses nothing, so those rules are off.
const CONFIG = { autoAction: null, enableCosmeticRules: false, enablePrehide: false };
const autoconsent = new AutoConsent(async (message) => {
  if (message.type === "init") {
    const compact = await call("rules");
    if (compact) autoconsent.initialize(CONFIG, { compact, autoconsent: [] });
  } else if (message.type === "eval") {
    const result = await call("evaluate", message.snippetId);
    await autoconsent.receiveMessageCallback({ type: "evalResp", id: message.id, result });
  } else if (message.type === "report" && message.state.lifecycle === "openPopupDetected") {
    refusing ??= refuse();
  }
});
/** @type {Promise<void> | undefined} */
let refusing;

/** autoconsent cannot tell a banner from settings that the person opened, so a click stops it. */
async function refuse() {
  if (!(await call("untouched")) || globalThis.leewayClicked) return;
  const pressed = await autoconsent.doOptOut();
  const banner = autoconsent.foundCmp;
  if (pressed && !banner?.hasSelfTest) {
    report({ message: "Pressed this banner's buttons to refuse. Its choice cannot be read back." });
  } else if (pressed && (await isStored())) {
    report({ message: "Refused all that is optional. This banner cannot be set use by use." });
  } else {
    report({ message: "Tried to refuse, but no stored refusal was found.", warning: true });
  }
}

/** Some banners store the choice a moment after the click. */
async function isStored() {
  for (let attempt = 0; attempt < 10; attempt++) {
    if (await autoconsent.doSelfTest()) return true;
    await autoconsent.domActions.wait(200);
  }
  return false;
}
