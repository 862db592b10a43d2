/** A name's first letter. Where the browser can tell, a flag or a family emoji counts as one. */
export function initial(name: string) {
  const [first] = Intl.Segmenter ? new Intl.Segmenter().segment(name) : [];
  return (first?.segment ?? [...name][0] ?? "").toUpperCase();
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
