import js from "@eslint/js";
import globals from "globals";

// Paths are from the root of the checkout, where `npm run check` runs ESLint.
export default [
  { ignores: ["**/target/"] },
  { ...js.configs.recommended, files: ["**/*.{js,mjs,jslib}"] },
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["**/web/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["clients/**/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ["**/benchmarks/**/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["**/*.jslib"],
    languageOptions: {
      ecmaVersion: 5,
      sourceType: "script",
      globals: {
        ...globals.browser,
        Uint8Array: "readonly",
        // What Emscripten provides.
        HEAPU8: "readonly",
        UTF8ToString: "readonly",
        LibraryManager: "readonly",
        autoAddDeps: "readonly",
        mergeInto: "readonly",
        lanyard: "readonly",
      },
    },
  },
];
