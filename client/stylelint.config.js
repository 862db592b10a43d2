// Only for what Biome cannot do: refusing the CSS that our oldest browsers lack.

/** Nothing breaks in a browser that ignores these. */
const OPTIONAL = [
  "at-rules.page",
  "at-rules.media.forced-colors",
  "properties.-webkit-tap-highlight-color",
  "properties.forced-color-adjust",
  "properties.overscroll-behavior",
  "properties.scrollbar-width",
  "properties.text-size-adjust",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: OPTIONAL, partialImplementation: true } }],
    // The plugin knows nothing of container units, or of these values.
    "unit-allowed-list": "% px em rem ch fr vw vh vmin vmax mm pt s ms deg turn".split(" "),
    "declaration-property-value-disallowed-list": {
      "/^overflow/": ["clip"],
      "/^grid/": [/subgrid/],
    },
  },
};
