// Passing a result on. Plain http has no share sheet, so the text and the picture are there to take.
import "./share.css";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../components/buttons";
import { Loaded, useLoad } from "../../components/loading";
import { Sheet, useCloseWhen } from "../../components/Sheet";
import { handOver, hasShareSheet } from "../../components/sharing";
import { say } from "../../language/say";
import { useSession } from "../../table/session";
import { PassText } from "./PassText";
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
  const [picture, setPicture] = useState<{ address: string; file: File }>();

  // Made beforehand, since a share sheet opens only straight after a tap.
  useEffect(() => {
    const canvas = drawPicture(summary);
    canvas.toBlob((blob) => {
      const file = blob && new File([blob], "farkle-result.png", { type: blob.type });
      if (file) setPicture({ address: canvas.toDataURL(), file });
    });
  }, [text]);

  return (
    <div class="stack share">
      {picture && <img src={picture.address} alt={summary.headline} />}
      <PassText text={text} rows={summary.rows.length + 2}>
        <Button look="gold" onClick={() => picture && handOver(picture.file)}>
          {hasShareSheet() ? say("Share picture") : say("Save picture")}
        </Button>
      </PassText>
    </div>
  );
}
