import { useLayoutEffect } from "preact/hooks";
import { parse } from "regexparam";
import { clearProblem } from "./components/Problem";
import { language } from "./language/language";
import { address } from "./navigation";
import { NotFound } from "./screens/refusal/Refused";
import { SCREENS } from "./screens/screens";

/** Draws the screen for the address. Another path or language starts it afresh. */
export function App() {
  const { path } = address.value;
  useLayoutEffect(clearProblem, [path]);
  for (const [route, Screen] of Object.entries(SCREENS)) {
    const { keys, pattern } = parse(route);
    const found = pattern.exec(path);
    if (!found) continue;
    const parts = keys.map((key, place) => [key === "*" ? "rest" : key, decoded(found[place + 1])]);
    return <Screen key={`${language.value} ${path}`} {...Object.fromEntries(parts)} />;
  }
  return <NotFound />;
}

function decoded(part = "") {
  try {
    return decodeURIComponent(part);
  } catch {
    return part; // typed by hand, with a bare "%"
  }
}
