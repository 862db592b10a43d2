import "./confetti.css";

/** One burst from the middle of the nearest positioned box. */
export const Confetti = ({ pieces }: { pieces: number }) => (
  <span class="confetti" aria-hidden="true">
    {Array.from({ length: pieces }, (_, at) => (
      <span
        data-colour={at % 7}
        style={{ "--across": ((at * 37) % 101) / 50 - 1, "--up": ((at * 53) % 47) / 47 }}
      />
    ))}
  </span>
);
