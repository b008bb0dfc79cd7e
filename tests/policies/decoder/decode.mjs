// Reads TC strings from standard input, one a line, and prints their fields as JSON.
import { readFileSync } from "node:fs";
import { TCString } from "@iabtechlabtcf/core";

const VALUES = [
  "version", "cmpId", "vendorListVersion", "policyVersion", "isServiceSpecific", "consentLanguage",
  "created", "lastUpdated",
];
const SWITCHES = [
  "purposeConsents", "vendorConsents", "purposeLegitimateInterests", "vendorLegitimateInterests",
  "specialFeatureOptins", "vendorsDisclosed",
];

function fields(text) {
  const model = TCString.decode(text);
  return Object.fromEntries([
    ...VALUES.map((name) => [name, model[name]]),
    ...SWITCHES.map((name) => [name, [...model[name].values()]]),
  ]);
}

console.log(JSON.stringify(readFileSync(0, "utf8").trim().split("\n").map(fields)));
