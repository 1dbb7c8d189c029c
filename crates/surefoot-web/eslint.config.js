import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["**/dist", "ts/generated"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "@typescript-eslint/no-shadow": "error",
      "no-restricted-properties": ["error", ...MARKUP.map((property) => ({ property, message: "Names are text." }))],
    },
  },
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  { files: ["test/**"], languageOptions: { globals: globals.browser } },
];
