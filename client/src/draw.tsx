import { render, type VNode } from "preact";
import { loadLanguage } from "./language/language";

/** Puts the client in the page, in the reader's language. */
export async function draw(client: VNode) {
  // The styles decide whether this browser is too old, since an old one may run no script at all.
  const tooOld = document.querySelector<HTMLElement>(".too-old")?.offsetHeight;
  const app = document.getElementById("app");
  if (!app || tooOld) return;
  await loadLanguage();
  document.getElementById("before-start")?.remove();
  render(client, app);
}
