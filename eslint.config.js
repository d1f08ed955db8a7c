import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig({ ignores: ["dist", "npm/lib", "target", "test-results", "eslint.config.js"] }, {
  extends: [js.configs.recommended, typescript.configs.recommendedTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  // tsc knows which globals each file has.
  rules: { "no-undef": "off" },
});
