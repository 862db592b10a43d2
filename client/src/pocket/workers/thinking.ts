// The worker that does the slow jobs, so that no tap waits for them. It alone has NumPy.
import type { Job } from "./messages";
import { startPython } from "./python";

const starting = startPython("app", "numpy", "solutions").then(
  (python) => python.pyimport("farkle.pocket.browser").think,
);

addEventListener("message", async ({ data: { number, job } }: MessageEvent<Job>) => {
  try {
    postMessage({ number, thought: (await starting)(job) });
  } catch (error) {
    console.warn(error);
    postMessage({ number, thought: new Uint8Array() });
  }
});
