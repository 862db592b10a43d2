interface Props {
  title?: string;
  marks: readonly string[];
  /** For whoever may change the rules, since they will try tapping these. */
  onClick?: () => void;
}

/** What stands out in a set of rules, after their `title` if that is given. */
export function Chips({ title, marks, onClick }: Props) {
  const chips = (
    <>
      {title && <b class="chip">{title}</b>}
      {marks.map((mark) => (
        <span class="chip">{mark}</span>
      ))}
    </>
  );
  return onClick ? (
    <button type="button" class="chips" onClick={onClick}>
      {chips}
    </button>
  ) : (
    <p class="chips">{chips}</p>
  );
}
