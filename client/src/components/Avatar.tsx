import "./avatar.css";
import { say } from "../language/say";
import type { PlayerView } from "../transport/types";
import { Picture } from "./Picture";

/** A name's first letter. A flag counts as one, and a family emoji too where the browser can tell. */
export function initial(name: string) {
  const [first] = Intl.Segmenter ? new Intl.Segmenter().segment(name) : [];
  return (first?.segment ?? /^\p{RI}{2}|^./u.exec(name)?.[0] ?? "").toUpperCase();
}

export type Animal = NonNullable<PlayerView["avatar"]>;

export const ANIMALS: Record<Animal, { emoji: string; name: () => string }> = {
  fox: { emoji: "🦊", name: () => say("Fox") },
  octopus: { emoji: "🐙", name: () => say("Octopus") },
  bee: { emoji: "🐝", name: () => say("Bee") },
  frog: { emoji: "🐸", name: () => say("Frog") },
  unicorn: { emoji: "🦄", name: () => say("Unicorn") },
  panda: { emoji: "🐼", name: () => say("Panda") },
  penguin: { emoji: "🐧", name: () => say("Penguin") },
  tiger: { emoji: "🐯", name: () => say("Tiger") },
  owl: { emoji: "🦉", name: () => say("Owl") },
  turtle: { emoji: "🐢", name: () => say("Turtle") },
  monkey: { emoji: "🐵", name: () => say("Monkey") },
  whale: { emoji: "🐳", name: () => say("Whale") },
  lion: { emoji: "🦁", name: () => say("Lion") },
  rabbit: { emoji: "🐰", name: () => say("Rabbit") },
  koala: { emoji: "🐨", name: () => say("Koala") },
  dinosaur: { emoji: "🦖", name: () => say("Dinosaur") },
  pig: { emoji: "🐷", name: () => say("Pig") },
  cat: { emoji: "🐱", name: () => say("Cat") },
  dog: { emoji: "🐶", name: () => say("Dog") },
  ladybird: { emoji: "🐞", name: () => say("Ladybird") },
  butterfly: { emoji: "🦋", name: () => say("Butterfly") },
  crab: { emoji: "🦀", name: () => say("Crab") },
  dragon: { emoji: "🐲", name: () => say("Dragon") },
  hedgehog: { emoji: "🦔", name: () => say("Hedgehog") },
};

export interface Pictured {
  name: string;
  colour: number;
  avatar?: PlayerView["avatar"];
  bot?: string | null;
  offline?: boolean;
  members?: readonly Pictured[];
}

export const pictureOf = ({ avatar, bot }: Pictured) =>
  avatar ? ANIMALS[avatar].emoji : bot && "🤖";

/** Twice as large as its font. Somebody with no picture gets an initial. */
export function Avatar({ player }: { player: Pictured }) {
  const { name, colour, avatar, members } = player;
  if (members?.length)
    return (
      <span class="avatar team" aria-hidden="true">
        {members.slice(0, 2).map((member) => (
          <Avatar key={member.name} player={member} />
        ))}
      </span>
    );
  const picture = pictureOf(player);
  return (
    <span
      class="avatar"
      data-colour={colour}
      data-avatar={avatar}
      data-offline={player.offline}
      translate={false}
      aria-hidden="true"
    >
      {picture ? <Picture of={picture} /> : initial(name)}
    </span>
  );
}

/** A name that cannot turn the sentence round it, and is cut short if it must be. */
export const Name = ({ children }: { children?: string }) => <bdi class="clip">{children}</bdi>;
