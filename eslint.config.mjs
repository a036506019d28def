import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "site/", "cellsim/widgets/", "cellsim/teacher/web/scripts/{compile,python,worker}.mjs"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-unused-vars": ["error", { argsIgnorePattern: "^_" }] } },
  // The rules get no browser's names, so that they stay testable without one.
  { files: ["cellsim/teacher/web/scripts/rules/*.mjs"], languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["cellsim/teacher/web/scripts/*.mjs"], languageOptions: { globals: globals.browser } },
  { files: ["cellsim/teacher/web/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tests/**/*.mjs"], languageOptions: { globals: globals.node } },
];
