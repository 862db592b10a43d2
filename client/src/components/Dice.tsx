import "./dice.css";

/** As large as its font. A face of 0 is a die yet to be rolled. */
export const Die = ({ face }: { face?: number }) => <span class="die" data-face={face} />;

export function Dice({ faces, label }: { faces: readonly number[]; label?: string }) {
  return (
    <span class="dice" role="img" aria-label={label ?? faces.join(" ")}>
      {faces.map((face) => (
        <Die face={face} />
      ))}
    </span>
  );
}
