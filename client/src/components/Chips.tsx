/** What stands out in a set of rules, after their `title` if that is given. */
export function Chips({ title, marks }: { title?: string; marks: readonly string[] }) {
  return (
    <p class="chips">
      {title && <b class="chip">{title}</b>}
      {marks.map((mark) => (
        <span class="chip">{mark}</span>
      ))}
    </p>
  );
}
