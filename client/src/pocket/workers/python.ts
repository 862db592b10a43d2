// Starting Python in a worker, from the files that tools/pocket makes.
import { unzipSync } from "fflate";
import type { PyodideAPI } from "pyodide";
import { type Archive, pythonFiles, release, type Setup } from "./messages";

export const setup: Setup = JSON.parse(self.name);
// Pyodide avoids WebKit bug 293113, a crash on iOS 18, and knows an iPad from a Mac by this, which
// a worker lacks. 314.0.8 no longer avoids it, so package.json keeps to 314.0.7.
Object.assign(navigator, { maxTouchPoints: setup.maxTouchPoints });

/** tools/pocket/python.py packs the archives for these places. */
const PACKAGES = "/packages";
export const HOME = "/data";

// A worker's script is in assets/.
const address = (path: string) => new URL(`../${path}`, location.href).href;

async function unzipped(archive: Archive) {
  const { body } = await fetch(address(pythonFiles[archive]));
  // eslint-disable-next-line tscompat/tscompat -- Every browser that can run Python has it.
  const zip = await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const files = Object.entries(unzipSync(new Uint8Array(zip)));
  release(zip);
  return files;
}

export async function startPython(...archives: Archive[]) {
  const runtime = address(pythonFiles.runtime);
  const [python, ...files] = await Promise.all([
    import(/* @vite-ignore */ `${runtime}pyodide.mjs`).then((pyodide: typeof import("pyodide")) =>
      pyodide.loadPyodide({
        indexURL: runtime,
        stdLibURL: address(pythonFiles.library),
        env: { PYTHONOPTIMIZE: "2" },
      }),
    ),
    ...archives.map(unzipped),
  ]);
  python.FS.mkdirTree(HOME);
  write(python, files.flat());
  python.pyimport("sys").path.insert(0, PACKAGES);
  return python;
}

function write({ FS }: PyodideAPI, files: [string, Uint8Array][]) {
  const folders = new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) FS.mkdirTree(`/${folder}`);
  for (const [path, content] of files) FS.writeFile(`/${path}`, content, { canOwn: true });
}
