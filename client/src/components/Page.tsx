import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { say } from "../language/say";
import { Link } from "./Link";
import { SheetOutlet } from "./Sheet";

/** Sets the tab's title. A `scaled` screen is meant for a TV too, and grows with it. */
export function useDocument(title: string, { scaled = false } = {}) {
  useLayoutEffect(() => {
    document.title = title;
    document.documentElement.classList.toggle("scaled", scaled);
  }, [title, scaled]);
}

interface Props {
  title: string;
  scaled?: boolean;
  /** Pills for the top corner. */
  nav?: ComponentChildren;
  children: ComponentChildren;
}

/** The frame of a page that is read. */
export function Page({ title, scaled, nav, children }: Props) {
  useDocument(title, { scaled });
  return (
    <>
      <header class="masthead">
        <Link class="brand" to="/">
          {say("Farkle")}
        </Link>
        <nav class="pills" aria-label={say("Pages")}>
          {nav}
        </nav>
      </header>
      <main class="page">{children}</main>
      <SheetOutlet />
    </>
  );
}
