import { Pill } from "../../components/buttons";
import { openSheet, thenClose } from "../../components/Sheet";
import { say } from "../../language/say";
import { useSession } from "../../table/session";
import { ClaimSheet, claimable } from "../door/ClaimSheet";

/** Lending this phone to a friend, and taking it back. */
export function SharingPills() {
  const { table, requests, identity } = useSession();
  const borrowers = table.people.filter((seat) => table.holds(seat.id) && seat !== table.me);

  async function stopSharing(seat: number) {
    if (await thenClose(requests.change("stop_sharing", { seat }))) identity.refresh();
  }

  return (
    <>
      {claimable(table).length > 0 && (
        <Pill onClick={() => openSheet(<ClaimSheet />)}>{say("Share this phone")}</Pill>
      )}
      {borrowers.map((seat) => (
        <Pill key={seat.id} onClick={() => stopSharing(seat.id)}>
          <span class="clip">{say("Stop sharing with {name}", seat)}</span>
        </Pill>
      ))}
    </>
  );
}
