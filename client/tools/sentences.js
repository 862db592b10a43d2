// Lists the client's sentences for tools/sentences.py.
import { mkdirSync, writeFileSync } from "node:fs";
import { GettextExtractor, JsExtractors } from "gettext-extractor";

const extractor = new GettextExtractor();
extractor
  .createJsParser([
    JsExtractors.callExpression(["say", "sayWith"], { arguments: { text: 0 } }),
    JsExtractors.callExpression("sayCounted", { arguments: { text: 0, textPlural: 1 } }),
    JsExtractors.callExpression("sayAs", { arguments: { context: 0, text: 1 } }),
  ])
  .parseFilesGlob("src/**/!(*.test).@(ts|tsx)");

const fromRoot = (place) => `client/${place.replaceAll("\\", "/").replace(/:\d+$/, "")}`;
const sentences = extractor
  .getMessages()
  .map((sentence) => ({ ...sentence, references: sentence.references.map(fromRoot) }));

mkdirSync("generated", { recursive: true });
writeFileSync("generated/sentences.json", JSON.stringify(sentences));
