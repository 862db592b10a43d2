import "./styles/base.css";
import "./styles/layout.css";
import "./styles/controls.css";
import "./styles/players.css";
import "./styles/before-start.css";
import { render } from "preact";
import { App } from "./App";
import { loadLanguage } from "./language/language";
import { httpTransport } from "./transport/http";
import { setTransport } from "./transport/transport";

async function start(app: Element) {
  setTransport(httpTransport);
  await loadLanguage();
  document.getElementById("before-start")?.remove();
  render(<App />, app);
}

// The styles decide whether this browser is too old, since an old one may run no script at all.
const tooOld = document.querySelector<HTMLElement>(".too-old")?.offsetHeight;
const app = document.getElementById("app");
if (app && !tooOld) start(app);
