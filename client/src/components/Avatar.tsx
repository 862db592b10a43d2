/** A name's first letter. A flag counts as one, and a family emoji too where the browser can tell. */
export function initial(name: string) {
  const [first] = Intl.Segmenter ? new Intl.Segmenter().segment(name) : [];
  return (first?.segment ?? /^\p{RI}{2}|^./u.exec(name)?.[0] ?? "").toUpperCase();
}

export function Avatar({ player }: { player: { name: string; colour: number } }) {
  return (
    <span class="avatar" data-colour={player.colour} aria-hidden="true">
      {initial(player.name)}
    </span>
  );
}

/** A name that cannot turn the sentence round it, and is cut short if it must be. */
export const Name = ({ children }: { children?: string }) => <bdi class="clip">{children}</bdi>;
