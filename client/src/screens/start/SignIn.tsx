// The owner's devices: signing one in, and showing another the way.
import "../../styles/invitation.css";
import { useState } from "preact/hooks";
import { Pill } from "../../components/buttons";
import { useLoad } from "../../components/loading";
import { LoadedPage, Page, Refused } from "../../components/Page";
import { Problem } from "../../components/Problem";
import { say } from "../../language/say";
import { address, leaveFor } from "../../platform/navigation";
import { attempt } from "../../session/actions";
import { ask } from "../../transport/transport";

/** Where the owner's link leads. The server keeps the key that it gives in a cookie. */
export function SignIn() {
  const secret = address.value.fragment.get("secret") ?? "";
  const signingIn = useLoad(() => leaveFor("/", signIn(secret)), [secret]);
  return <LoadedPage from={signingIn} title={say("Farkle")} />;
}

async function signIn(secret: string) {
  try {
    await ask("sign_in", { secret });
  } catch (error) {
    // The link may have been used by this very browser.
    if (!(await ask("welcome", {})).owner) throw error;
  }
}

export function HistoryOnAPhone() {
  const { value: invitation, refusal, reload } = useLoad(() => ask("owner_invitation", {}));
  const [alone, setAlone] = useState(false);
  if (refusal) return <Refused refusal={refusal} />;

  async function signOutOthers() {
    setAlone(await attempt(ask("sign_out_others", {})));
    reload(); // The code on show has ended too.
  }

  const done = <Pill to="/">{say("Done")}</Pill>;
  return (
    <Page title={say("Sign in a phone")} nav={done}>
      <section class="invitation narrow">
        <h1>{say("Sign in a phone")}</h1>
        {invitation?.reachable && (
          <>
            <img class="qr" src={invitation.qr} alt={say("QR code to sign in")} />
            <p>
              {say(
                "The first device to scan this can read, export and delete every game, and take over any table. It works once, for five minutes.",
              )}
            </p>
            <Pill onClick={reload}>{say("New code")}</Pill>
          </>
        )}
        {invitation && !invitation.reachable && (
          <p>{say("This computer is on no network that phones can reach.")}</p>
        )}
        <Pill onClick={signOutOthers}>{say("Sign out every other device")}</Pill>
        <p role="status">{alone && say("Every other device was signed out.")}</p>
        <Problem />
      </section>
    </Page>
  );
}
