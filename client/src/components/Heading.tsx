import "./heading.css";

interface Props {
  id?: string;
  /** Said quietly, beside it. */
  note?: string | false;
  children: string;
}

export function Heading({ level, id, note, children }: Props & { level?: 1 }) {
  const Tag = level ? "h1" : "h2";
  return (
    <Tag class="noted" id={id}>
      {children} {note && <small class="soft">{note}</small>}
    </Tag>
  );
}
