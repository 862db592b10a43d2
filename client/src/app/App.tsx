import "../platform/keyboard";
import { type ComponentType, render, type VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { parse } from "regexparam";
import { Apology } from "../components/Page";
import { language, loadLanguage } from "../language/language";
import { say } from "../language/say";
import { address } from "../platform/navigation";
import { survivePageTranslation } from "../platform/translation";
import { clearProblem } from "../session/actions";
import { spoken } from "../session/speech";

/** Each address and its screen, which gets `:name` as the prop `name`, and `*` as `rest`. */
// biome-ignore lint/suspicious/noExplicitAny: each screen has props of its own
export type Routes = Record<string, ComponentType<any>>;

export const App = ({ routes }: { routes: Routes }) => (
  <>
    <Router routes={routes} />
    <Spoken />
  </>
);

/** Draws the screen for the address. Another path or language starts it afresh. */
function Router({ routes }: { routes: Routes }) {
  const { path } = address.value;
  useLayoutEffect(() => {
    clearProblem();
    spoken.value = [];
  }, [path]);
  for (const [route, Screen] of Object.entries(routes)) {
    const { keys, pattern } = parse(route);
    const found = pattern.exec(path);
    if (!found) continue;
    const parts = keys.map((key, place) => [key === "*" ? "rest" : key, decoded(found[place + 1])]);
    return <Screen key={`${language.value} ${path}`} {...Object.fromEntries(parts)} />;
  }
  return <Apology>{say("There is nothing at this address.")}</Apology>;
}

const Spoken = () => (
  <div class="unseen" role="log" aria-label={say("What happened")}>
    {spoken.value.map(({ id, text }) => (
      <p key={id}>{text}</p>
    ))}
  </div>
);

function decoded(part = "") {
  try {
    return decodeURIComponent(part);
  } catch {
    return part; // typed by hand, with a bare "%"
  }
}

/** Puts the client in the page, in the reader's language. */
export async function draw(client: VNode) {
  // The styles decide whether this browser is too old, since an old one may run no script at all.
  const tooOld = document.querySelector<HTMLElement>(".too-old")?.offsetHeight;
  const app = document.getElementById("app");
  if (!app || tooOld) return;
  await loadLanguage();
  document.getElementById("before-start")?.remove();
  render(client, app);
  survivePageTranslation(app);
}
