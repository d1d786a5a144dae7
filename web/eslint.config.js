// For all of the project's JavaScript, so it is used from the project's root.
import js from "@eslint/js";
import typescript from "typescript-eslint";

const HTML = ":matches(Identifier, JSXIdentifier)[name=/^(innerHTML|outerHTML|dangerouslySetInnerHTML)$/]";

export default typescript.config(
  { ignores: ["web/dist"] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    rules: {
      eqeqeq: "error",
      "no-restricted-syntax": [
        "error",
        { selector: HTML, message: "A model's text must never be treated as HTML." },
      ],
    },
  },
  { files: ["src/hash/js/*.js"], languageOptions: { globals: { shoalHost: "readonly" } } },
  {
    files: ["examples/**/*.js"],
    languageOptions: { sourceType: "script", globals: { hstd: "readonly" } },
    rules: { "@typescript-eslint/no-unused-vars": ["error", { varsIgnorePattern: "^(behavior|init)$" }] },
  },
);
