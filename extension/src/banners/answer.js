/** Sets a banner's switches as Leeway decides. */
import { runIn } from "../frames.js";
import { ask } from "../leeway.js";
import { ADAPTERS } from "./adapters/index.js";

const PATIENCE_SECONDS = 15;

/**
 * Only switches that nobody has set are touched, so a choice made by hand always stands.
 * @param {Frame} frame
 * @param {keyof typeof ADAPTERS} library
 * @param {boolean} isPrivate
 * @returns {Promise<Outcome | "unreadable" | undefined>}
 */
export async function answerBanner(frame, library, isPrivate) {
  const adapter = ADAPTERS[library];
  const read = async () => (await runIn(frame, "MAIN", adapter.read))[0];

  const switches = await read();
  if (!switches) return "unreadable";
  if (switches.every((one) => one.stored !== null)) return undefined;
  const unset = switches.filter((one) => !one.required && one.stored === null);
  const { decisions, trouble } = await decide(unset, isPrivate);

  const [byHand] = await runIn(frame, "ISOLATED", () => globalThis.leewayByHand);
  if (byHand) return { message: "You were using the banner, so it was left to you." };
  const choices = Object.fromEntries(unset.map((one, n) => [one.id, decisions[n].accept]));
  await runIn(frame, "MAIN", adapter.write, choices);

  const stored = new Map((await read())?.map((one) => [one.id, one.stored]));
  if (unset.some((one) => stored.get(one.id) !== choices[one.id])) {
    await runIn(frame, "MAIN", adapter.show);
    return {
      message: "The site did not store the choice. Its banner is left to you.",
      warning: true,
    };
  }
  const reasons = Object.fromEntries(unset.map((one, n) => [one.id, decisions[n].reason]));
  if (!trouble) return { message: "Leeway answered this banner.", reasons };
  return { message: `${trouble} So all that is optional was refused.`, warning: true, reasons };
}

/**
 * Whatever goes wrong, the answer is no.
 * @param {Switch[]} unset
 * @param {boolean} isPrivate
 * @returns {Promise<{decisions: {accept: boolean, reason: string}[], trouble?: string}>}
 */
async function decide(unset, isPrivate) {
  const categories = unset.map(({ names, description }) => ({ names, description }));
  try {
    return await ask("banner", { categories, private: isPrivate }, PATIENCE_SECONDS);
  } catch (error) {
    const trouble = /** @type {Error} */ (error).message;
    return { decisions: unset.map(() => ({ accept: false, reason: "" })), trouble };
  }
}
