import * as cookieconsent from "./cookieconsent.js";
import * as klaro from "./klaro.js";
import * as orejime from "./orejime.js";
import * as tarteaucitron from "./tarteaucitron.js";

/** @type {Record<import("../libraries.js").Library, Adapter>} */
export const ADAPTERS = { cookieconsent, klaro, orejime, tarteaucitron };
