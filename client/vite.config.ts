import type { ViteUserConfig } from "vitest/config";

export default {
  build: {
    // Keep in step with `browserslist` in package.json, and with styles/before-start.css.
    target: ["chrome87", "safari15.4", "ios15.4", "firefox98"],
    outDir: "../src/farkle/server/bundle",
    emptyOutDir: true,
    license: { fileName: "third-party-licences.md" },
    reportCompressedSize: false,
  },
  test: { environment: "happy-dom", restoreMocks: true, unstubGlobals: true },
} satisfies ViteUserConfig;
