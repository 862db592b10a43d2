// A dialog over the screen, which is a bottom sheet on a phone. One is open at a time.
import "./dialog.css";
import "./menu-group.css";
import { signal } from "@preact/signals";
import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { say } from "../language/say";
import { closeDialog, dialog, openDialog } from "../platform/navigation";
import { clearProblem } from "../session/actions";
import { spoken } from "../session/speech";
import { Button, Control, type ControlProps, IconButton } from "./buttons";
import { classes } from "./classes";
import { Working } from "./loading";
import { Problem } from "./Problem";

/** A tap outside a dialog closes it, unless it has one of these. */
const TYPED_IN = 'input:not([type="checkbox"]), [data-typed-in]';

/** The dialog whose work is on its way. */
const working = signal<VNode | null | undefined>(undefined);

/** A handler that closes the dialog, or opens the `next`, if its work answers that it was done.
 * Until then the dialog starts no more work, so a second tap on a slow link does nothing. */
export const closing =
  <Given extends unknown[]>(work: (...given: Given) => Promise<boolean>, next?: VNode) =>
  async (...given: Given) => {
    const own = dialog.value;
    if (working.value === own) return false;
    working.value = own;
    const done = await work(...given).finally(() => {
      if (working.value === own) working.value = undefined;
    });
    if (done && dialog.value === own) next ? openDialog(next) : closeDialog();
    return done;
  };

/** For a dialog that has served its purpose once this holds. */
export function useCloseWhen(done: boolean) {
  useLayoutEffect(() => {
    if (done) closeDialog();
  }, [done]);
}

const BesideTitle = createContext<ComponentChildren>(null);

/** Where the open dialog is drawn. A screen has one, inside any context that its dialogs need. */
export function DialogOutlet({ besideTitle }: { besideTitle?: ComponentChildren }) {
  return <BesideTitle.Provider value={besideTitle}>{dialog.value}</BesideTitle.Provider>;
}

interface DialogProps {
  title: string;
  wide?: boolean;
  /** It takes the whole of a phone's screen. */
  full?: boolean;
  children: ComponentChildren;
}

/** The props that make a `dialog` element the open dialog. */
export function useModal() {
  const ref = useRef<HTMLDialogElement>(null);

  useLayoutEffect(() => {
    const element = ref.current;
    clearProblem();
    element?.showModal();
    (element?.querySelector<HTMLElement>("[autofocus]") ?? element?.querySelector("h2"))?.focus();
    // Closing it before it is removed hands the focus back to where it came from.
    return () => element?.close();
  }, []);

  return { ref, onCancel: closeDialog, onClose: () => ref.current && closeDialog() };
}

export function Dialog({ title, wide, full, children }: DialogProps) {
  return (
    <dialog
      {...useModal()}
      class={classes("dialog", wide && "wide", full && "full")}
      aria-labelledby="dialog-title"
      onMouseDown={({ target, currentTarget }) =>
        target === currentTarget && !currentTarget.querySelector(TYPED_IN) && closeDialog()
      }
    >
      <header>
        <div class="row">
          <h2 class="grow" id="dialog-title" tabIndex={-1}>
            {title}
          </h2>
          {useContext(BesideTitle)}
          <IconButton icon="close" label={say("Close")} onClick={closeDialog} />
        </div>
        <Problem inDialog />
        {working.value === dialog.value && <Working />}
      </header>
      <div class="stack">{children}</div>
      <SpokenMeanwhile />
    </dialog>
  );
}

/** A screen reader ignores the page's log while a dialog lies over it. */
function SpokenMeanwhile() {
  const earlier = useRef(spoken.value).current;
  return (
    <div class="unseen" aria-live="polite">
      {spoken.value.map((line) => !earlier.includes(line) && <p key={line.id}>{line.text}</p>)}
    </div>
  );
}

interface ConfirmProps {
  question: string;
  yes: string;
  /** For what cannot be undone: the words of the safe answer, which has the focus. */
  keep?: string;
  /** Answers whether it was done, which closes the dialog. */
  action: () => Promise<boolean>;
  /** The dialog that then takes its place. */
  next?: VNode;
  children: ComponentChildren;
}

export function Confirm({ question, yes, keep, action, next, children }: ConfirmProps) {
  return (
    <Dialog title={question}>
      <div class="stack">{children}</div>
      <div class="actions">
        <Button autofocus={Boolean(keep)} onClick={closeDialog}>
          {keep ?? say("Cancel")}
        </Button>{" "}
        <Button look={keep ? "red" : "gold"} onClick={closing(action, next)}>
          {yes}
        </Button>
      </div>
    </Dialog>
  );
}

// What is rarely needed lies behind one round button, in a dialog of `MenuGroup`s.

export const MenuButton = ({ opens }: { opens: VNode }) => (
  <IconButton icon="more" label={say("Menu")} data-key="m" opens={opens} />
);

/** Rows that belong together: `MenuItem`s, `Toggle`s, or labels of the class `row`. */
export function MenuGroup({ title, children }: { title?: string; children: ComponentChildren }) {
  return (
    <section class="menu-group">
      {title && <h3>{title}</h3>}
      <div class="card">{children}</div>
    </section>
  );
}

export const MenuItem = ({ note, children, ...props }: { note?: string } & ControlProps) => (
  <Control {...props} class="row">
    {note ? (
      <span class="stack tight">
        {children} <small class="soft">{note}</small>
      </span>
    ) : (
      children
    )}
  </Control>
);
