import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["data/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-var": "error",
      "no-eval": "error",
      // Users' text stays text: pages are built from nodes, never from markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Build it with h()." })),
      ],
    },
  },
];
