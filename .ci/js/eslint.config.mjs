import js from "@eslint/js";
import {readFileSync} from "node:fs";

// tsconfig.json lists the files for both tools, as seen from this folder.
const {include} = JSON.parse(readFileSync(new URL("tsconfig.json", import.meta.url)));
const files = include.map(pattern => pattern.replace("../../", ""));

export default [
  {ignores: ["**/*.js", "**/*.mjs", ...files.map(pattern => "!" + pattern)]},
  {
    files: ["**/*.js"],
    languageOptions: {sourceType: "script"},
    rules: {
      ...js.configs.recommended.rules,
      "no-undef": "off", // tsc knows the browser's names, and those that one file takes from another
      "no-unused-vars": ["error", {vars: "local"}],
      "eqeqeq": "error",
      "max-len": ["error", 120],
      "no-var": "error",
      "prefer-const": "error",
      "semi": "error",
    },
  },
];
