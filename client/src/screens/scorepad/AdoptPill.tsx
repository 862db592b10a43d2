import { Pill } from "../../components/buttons";
import { say, sayCounted } from "../../language/say";
import type { Choices } from "../../transport/types";
import type { Draft } from "./draft";

export function AdoptPill({ offer, draft }: { offer: Choices; draft: Draft }) {
  return (
    <Pill class="adopt" data-key="a" onClick={() => draft.enter("adopt")}>
      {say("Adopt {points:,}", { points: offer.stake })}{" "}
      <small>
        {offer.over
          ? say("and go over")
          : sayCounted("with {count} die", "with {count} dice", offer.roll)}
      </small>
    </Pill>
  );
}
