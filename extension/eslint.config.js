import js from "@eslint/js";
import globals from "globals";

const AS_TEXT = "A page's words are shown only as text. Use textContent or append.";

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  { files: ["*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["src/**/*.js"],
    languageOptions: { globals: { ...globals.browser, chrome: "readonly" } },
    rules: {
      eqeqeq: "error",
      "no-restricted-properties": [
        "error",
        { property: "innerHTML", message: AS_TEXT },
        { property: "insertAdjacentHTML", message: AS_TEXT },
      ],
    },
  },
];
