// Where the members' link leads: say who you are, and you are in.

import { Avatar, Name } from "../../components/Avatar";
import { CardButton } from "../../components/buttons";
import { Confirm } from "../../components/Dialog";
import { OneField } from "../../components/fields";
import { useLoad } from "../../components/loading";
import { LoadedPage } from "../../components/Page";
import { Problem } from "../../components/Problem";
import { say } from "../../language/say";
import { address, leaveFor } from "../../platform/navigation";
import { useAction } from "../../session/actions";
import { ask } from "../../transport/transport";

export function Join({ group }: { group: string }) {
  const invite = address.value.fragment.get("invite") ?? "";
  const invited = useLoad(() => ask("invited_to", { group, invite }), [invite]);
  const action = useAction();
  const join = (name: string) =>
    action.run(() =>
      leaveFor(`/g/${group}`, ask("join_group", { group, invite, name, in_browser: true })),
    );

  // A slip of the finger would put this phone in somebody else's seat for good.
  const confirm = (name: string) => (
    <Confirm
      question={say("Are you {name}?", { name })}
      yes={say("That's me")}
      action={() => join(name)}
    >
      {say("This device will play as {name}.", { name })}
    </Confirm>
  );

  const name = invited.value?.name;
  return (
    <LoadedPage from={invited} title={name ?? say("Farkle")} heading={<Name>{name}</Name>} narrow>
      {({ people, me }) => (
        <>
          <h2>{say("Who are you?")}</h2>
          <div class="stack">
            {people.map((person) => (
              <CardButton
                key={person.id}
                picture={<Avatar player={person} />}
                marked={person.id === me?.id}
                to={person.id === me?.id ? `/g/${group}` : undefined}
                opens={confirm(person.name)}
              >
                <bdi>{person.name}</bdi>
              </CardButton>
            ))}
          </div>
          <OneField
            label={people.length ? say("Someone new") : say("Your name")}
            button={say("Join")}
            initial=""
            autocomplete="given-name"
            onSubmit={join}
          />
          <Problem />
        </>
      )}
    </LoadedPage>
  );
}
