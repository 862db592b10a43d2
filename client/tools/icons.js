// Draws the home screen's icons from the site's own, into the folder that it is given.
import { initWasm, Resvg } from "@resvg/resvg-wasm";

await initWasm(Deno.readFileSync("node_modules/@resvg/resvg-wasm/index_bg.wasm"));

const die = Deno.readTextFileSync("src/icon.svg");
// A phone cuts its own shape out of this one, and keeps at least the middle.
const full = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
  <rect width="100" height="100" fill="#1d5a44"/>
  <g transform="rotate(-10 50 50)">${die.replace("<svg", '<svg x="20" y="20" width="60" height="60"')}</g>
</svg>`;

for (const [name, svg, sizes] of [
  ["die", die, [192, 512]],
  ["full", full, [180, 512]],
]) {
  for (const value of sizes) {
    const picture = new Resvg(svg, { fitTo: { mode: "width", value } }).render();
    Deno.writeFileSync(`${Deno.args[0]}/${name}-${value}.png`, picture.asPng());
  }
}
