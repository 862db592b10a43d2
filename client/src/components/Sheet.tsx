// A dialog over the screen, which is a bottom sheet on a phone. One is open at a time.
import "./sheet.css";
import { type ComponentChildren, cloneElement, createContext, type VNode } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { say } from "../language/say";
import { sheet, showSheet } from "../navigation";
import { Button, Pill } from "./buttons";
import { classes } from "./classes";
import { DoubleTapCover, guardAgainstDoubleTap } from "./DoubleTap";
import { clearProblem, Problem } from "./Problem";

let opened = 0;

/** `content` draws a `Sheet`, and takes the place of any that is open. Back closes it. */
export function openSheet(content: VNode) {
  guardAgainstDoubleTap();
  clearProblem();
  showSheet(cloneElement(content, { key: ++opened }));
}

export function closeSheet() {
  sheet.value = null;
}

/** Close the sheet if the work answers that it was done. */
export async function thenClose(work: Promise<boolean>) {
  const before = sheet.value;
  const done = await work;
  if (done && sheet.value === before) closeSheet();
  return done;
}

/** For a sheet that has served its purpose once this holds. */
export function useCloseWhen(done: boolean) {
  useLayoutEffect(() => {
    if (done) closeSheet();
  }, [done]);
}

const BesideTitle = createContext<ComponentChildren>(null);

/** Where the open sheet is drawn. A screen has one, inside any context that its sheets need. */
export function SheetOutlet({ besideTitle }: { besideTitle?: ComponentChildren }) {
  return (
    <BesideTitle.Provider value={besideTitle}>
      {sheet.value}
      <DoubleTapCover />
    </BesideTitle.Provider>
  );
}

interface SheetProps {
  title: string;
  wide?: boolean;
  /** It takes the whole of a phone's screen. */
  full?: boolean;
  children: ComponentChildren;
}

export function Sheet({ title, wide, full, children }: SheetProps) {
  const dialog = useRef<HTMLDialogElement>(null);

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector("h2")?.focus();
    // Closing it before it is removed hands the focus back to where it came from.
    return () => element?.close();
  }, []);

  return (
    <dialog
      ref={dialog}
      class={classes(wide && "wide", full && "full")}
      aria-labelledby="sheet-title"
      onCancel={closeSheet}
      onClose={() => dialog.current && closeSheet()}
      onMouseDown={(event) => event.target === event.currentTarget && closeSheet()}
    >
      <header class="row">
        <h2 class="grow" id="sheet-title" tabIndex={-1}>
          {title}
        </h2>
        {useContext(BesideTitle)}
        <Pill aria-label={say("Close")} onClick={closeSheet}>
          ✕
        </Pill>
      </header>
      <Problem />
      <div class="stack">{children}</div>
      <DoubleTapCover />
    </dialog>
  );
}

interface ConfirmProps {
  question: string;
  yes: string;
  /** Answers whether it was done, which closes the sheet. */
  action: () => Promise<boolean>;
  children: ComponentChildren;
}

export function Confirm({ question, yes, action, children }: ConfirmProps) {
  return (
    <Sheet title={question}>
      <div class="stack">{children}</div>
      <div class="actions">
        <Button onClick={closeSheet}>{say("Cancel")}</Button>
        <Button look="gold" onClick={() => thenClose(action())}>
          {yes}
        </Button>
      </div>
    </Sheet>
  );
}
