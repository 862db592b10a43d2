// Only for what Biome cannot do: refusing the APIs that our oldest browsers lack.
import tscompat from "@koddsson/eslint-plugin-tscompat";
import parser from "@typescript-eslint/parser";
import project from "./package.json" with { type: "json" };

export default {
  files: ["**/*.ts", "**/*.tsx"],
  ignores: ["**/*.test.*"],
  plugins: { tscompat },
  languageOptions: { parser, parserOptions: { project: true } },
  rules: {
    "tscompat/tscompat": ["error", { browserslist: project.browserslist }],
    // The plugin does not look at attributes, patterns or static members of the DOM.
    "no-restricted-syntax": [
      "error",
      ...[
        "JSXAttribute[name.name=/^(inert|popover)$/]",
        "Literal[regex.pattern=/\\(\\?<[=!]/]",
        "MemberExpression[object.name='AbortSignal']",
        "MemberExpression[property.name=/^(requestSubmit|requestClose|checkVisibility)$/]",
        "Identifier[name='requestIdleCallback']",
      ].map((selector) => ({ selector, message: "Chromium 87 or Safari 15.4 lacks this." })),
    ],
  },
};
