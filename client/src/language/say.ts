// The client's sentences. As in Python, each is whole, has named parts, and takes Python's number
// formats, such as `{points:,}` and `{chance:.0%}`, so that one catalogue serves both.
import type { ComponentChild } from "preact";
import { formatNumber, pluralClass } from "./formats";
import { catalogue } from "./language";

type Names<Template> = Template extends `${string}{${infer Field}}${infer Rest}`
  ? (Field extends `${infer Name}:${string}` ? Name : Field) | Names<Rest>
  : never;

/** The argument that gives the parts, if there are any. */
type Parts<Name extends string, Part = string | number> = [Name] extends [never]
  ? []
  : [parts: Record<Name, Part>];

/** Only a literal can be found for the catalogues. */
type Literal<Template> = string extends Template ? never : Template;

export function say<T extends string>(template: Literal<T>, ...[parts]: Parts<Names<T>>): string {
  return fill(translated(template) ?? template, parts).join("");
}

/** For a word that needs its sense given: `sayAs("verb", "Bank")`. */
export function sayAs<T extends string>(
  context: string,
  template: Literal<T>,
  ...[parts]: Parts<Names<T>>
): string {
  return fill(translated(`${context}\u0004${template}`) ?? template, parts).join("");
}

/** A sentence whose form depends on its part `count`. */
export function sayCounted<One extends string, Many extends string>(
  one: Literal<One>,
  many: Literal<Many>,
  count: number,
  ...[parts]: Parts<Exclude<Names<One | Many>, "count">>
): string {
  const template = translated(one, count) ?? (count === 1 ? one : many);
  return fill(template, { count, ...parts }).join("");
}

/** A sentence with markup for parts: `sayWith("{name} leads", { name: <bdi>…</bdi> })`. */
export function sayWith<T extends string>(
  template: Literal<T>,
  parts: Record<Names<T>, ComponentChild>,
): ComponentChild[] {
  // In a flex box, a browser drops a text node that is only a space.
  const pieces: ComponentChild[] = [];
  for (const piece of fill(translated(template) ?? template, parts)) {
    const joins = typeof piece === "string" && typeof pieces[pieces.length - 1] === "string";
    pieces.push(joins ? `${pieces.pop()}${piece}` : piece);
  }
  return pieces;
}

/** 1st, 2nd, 3rd. A language uses those of its ordinal classes, and the last for the rest. */
export function ordinal(place: number) {
  const forms: Partial<Record<Intl.LDMLPluralRule, string>> = {
    one: sayAs("ordinal class one", "{place}st", { place }),
    two: sayAs("ordinal class two", "{place}nd", { place }),
    few: sayAs("ordinal class few", "{place}rd", { place }),
  };
  return forms[pluralClass(place, "ordinal")] ?? sayAs("ordinal", "{place}th", { place });
}

function translated(key: string, count = 1) {
  const found = catalogue.value[key];
  return typeof found === "object" ? (found[pluralClass(count)] ?? found.other) : found;
}

function fill(template: string, parts: Record<string, ComponentChild> = {}) {
  return template.split(/\{([^{}]+)\}/).flatMap((piece, place): ComponentChild[] => {
    if (place % 2 === 0) return piece ? [piece] : [];
    const [name = "", format] = piece.split(":");
    const part = parts[name];
    return [typeof part === "number" ? formatNumber(part, format) : part];
  });
}
