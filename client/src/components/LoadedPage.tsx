import type { ComponentChildren } from "preact";
import { Refused } from "../screens/refusal/Refused";
import { UNREACHABLE } from "../transport/refusal";
import { Loaded, type Loading } from "./loading";
import { Page } from "./Page";

interface Props<T> {
  from: Loading<T>;
  title: string;
  scaled?: boolean;
  nav?: ComponentChildren;
  meanwhile?: string;
  children: (value: T) => ComponentChildren;
}

/** A page drawn from one answer, which stays on the screen while a newer one is on its way. */
export function LoadedPage<T>({ from, meanwhile, children, ...page }: Props<T>) {
  const { value, refusal } = from;
  if (refusal && refusal.code !== UNREACHABLE) return <Refused refusal={refusal} />;
  const waiting = value === undefined || refusal;
  return (
    <Page {...page}>
      {waiting && (
        <Loaded from={from} meanwhile={meanwhile}>
          {() => null}
        </Loaded>
      )}
      {value !== undefined && children(value)}
    </Page>
  );
}
