import { CodeForm } from "../../components/CodeForm";
import { Link } from "../../components/Link";
import { Page } from "../../components/Page";
import { say } from "../../language/say";

/** A whole page that says why a screen cannot be shown. */
export function Refused({ refusal }: { refusal: { code: string; message: string } }) {
  const noTable = refusal.code === "no_such_table";
  return (
    <Page title={say("Farkle")}>
      <section class="stack narrow centred">
        <h1>{noTable ? say("No such table") : say("Sorry")}</h1>
        <p>{refusal.message}</p>
        {noTable && <CodeForm />}
        <p>
          <Link class="pill" to="/">
            {say("Back to the start")}
          </Link>
        </p>
      </section>
    </Page>
  );
}

export const NotFound = () => (
  <Refused refusal={{ code: "not_found", message: say("There is nothing at this address.") }} />
);
