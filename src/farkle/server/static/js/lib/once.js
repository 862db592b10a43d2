import { sentence } from "./api.js";

let busy = false;
addEventListener("pageshow", () => {
  busy = false;
});

/** Do something that ends by leaving the page, or show in `#problem` why not.
 * @param {() => Promise<void>} work */
export async function once(work) {
  if (busy) return;
  busy = true;
  try {
    await work();
  } catch (error) {
    busy = false;
    const problem = /** @type {HTMLElement} */ (document.getElementById("problem"));
    problem.textContent = sentence(error);
    problem.scrollIntoView({ block: "nearest" });
  }
}
