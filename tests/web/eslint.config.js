// Run from the top of the checkout: ESLint sees only files below its working directory.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-lines-per-function": ["error", 60],
      "no-restricted-properties": ["error", { property: "innerHTML" }],
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
