// Passing a result on. Plain http has no share sheet, so the text and the picture are there to take.
import "./share.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../components/buttons";
import { Loaded, useLoad } from "../../components/loading";
import { Sheet, useCloseWhen } from "../../components/Sheet";
import { handOver, hasShareSheet, share } from "../../components/sharing";
import { say } from "../../language/say";
import { useSession } from "../../table/session";
import { drawPicture } from "./picture";
import { asText, type Summary, summaryOf } from "./summary";

export function ShareSheet() {
  const { table, requests } = useSession();
  const { view } = table;
  const record = useLoad(() => requests.ask("record", {}), [view.game]);
  useCloseWhen(view.phase !== "over");
  return (
    <Sheet title={say("Share the result")}>
      <Loaded from={record}>
        {({ started }) => <Ways summary={summaryOf(view, (started as string) ?? new Date())} />}
      </Loaded>
    </Sheet>
  );
}

function Ways({ summary }: { summary: Summary }) {
  const text = asText(summary);
  const field = useRef<HTMLTextAreaElement>(null);
  const [picture, setPicture] = useState<{ address: string; file: File }>();
  const [note, setNote] = useState("");

  // Made beforehand, since a share sheet opens only straight after a tap.
  useEffect(() => {
    const canvas = drawPicture(summary);
    canvas.toBlob((blob) => {
      const file = blob && new File([blob], "farkle-result.png", { type: blob.type });
      if (file) setPicture({ address: canvas.toDataURL(), file });
    });
  }, [text]);

  async function passText() {
    if (hasShareSheet() && (await share({ text })) !== "refused") return;
    field.current?.select();
    // Unlike the clipboard API, this works on plain http.
    setNote(document.execCommand("copy") ? say("Copied.") : say("The text is selected: copy it."));
  }

  return (
    <div class="stack share">
      {picture && <img src={picture.address} alt={summary.headline} />}
      <div class="actions">
        <Button onClick={passText}>{hasShareSheet() ? say("Share text") : say("Copy text")}</Button>
        <Button look="gold" onClick={() => picture && handOver(picture.file)}>
          {hasShareSheet() ? say("Share picture") : say("Save picture")}
        </Button>
      </div>
      <p class="soft centred" role="status">
        {note}
      </p>
      <textarea
        ref={field}
        readOnly
        rows={summary.rows.length + 2}
        aria-label={say("The result as text")}
        value={text}
      />
    </div>
  );
}
