import { call, Refusal } from "../lib/api.js";
import { enterAsHost } from "../lib/memory.js";
import { once } from "../lib/once.js";
import "./history-import.js";

/** Give each `data-NAME` button its work. @param {string} name @param {(escaped: string) => Promise<void>} work */
function onPress(name, work) {
  for (const button of document.querySelectorAll("button")) {
    const value = button.dataset[name];
    if (value) button.addEventListener("click", () => once(() => work(encodeURIComponent(value))));
  }
}

onPress("resume", async (game) => enterAsHost(await call("POST", `/api/games/${game}/table`)));

document.getElementById("ask-delete")?.addEventListener("click", () => {
  /** @type {HTMLDialogElement} */ (document.getElementById("deleting")).showModal();
});

onPress("delete", async (game) => {
  await call("DELETE", `/api/games/${game}`).catch((error) => {
    const alreadyGone = error instanceof Refusal && error.status === 404;
    if (!alreadyGone) throw error;
  });
  location.replace("/history");
});

onPress("unmerge", async (name) => {
  await call("DELETE", `/api/merges?name=${name}`);
  location.reload();
});

const merge = /** @type {HTMLFormElement | null} */ (document.getElementById("merge"));
merge?.addEventListener("submit", (event) => {
  event.preventDefault();
  once(async () => {
    const body = { name: new FormData(merge).get("spelling"), into: merge.dataset.into };
    await call("POST", "/api/merges", { body });
    location.reload();
  });
});
