// Importing files on the history page.

const MOST_PROBLEMS = 20;

const button = /** @type {HTMLButtonElement | null} */ (document.getElementById("import"));
const picker = /** @type {HTMLInputElement} */ (document.getElementById("files"));
const report = /** @type {HTMLElement} */ (document.getElementById("report"));

/** @param {string} text @param {string} [kind] */
function line(text, kind = "") {
  return Object.assign(document.createElement("p"), { textContent: text, className: kind });
}

/** @param {File} file @returns {Promise<{told?: string, problems: string[]}>} */
async function send(file) {
  try {
    const answer = await fetch("/api/import", { method: "POST", body: file });

    const said = await answer.json();
    return answer.ok ? said : { problems: [said.error] };
  } catch {
    return { problems: ["It could not be sent. Check the Wi-Fi and try again."] };
  }
}

/** Show the games as they now are, keeping the report and the keyboard's place. */
async function refresh() {
  const answer = await fetch("/history");
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
  for (const id of ["title", "exports", "listing"]) {
    const part = fresh.getElementById(id);
    if (part) document.getElementById(id)?.replaceWith(part);
  }
  history.replaceState(null, "", "/history");
}

if (button) {
  button.onclick = () => picker.click();
  picker.onchange = async () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    report.replaceChildren();
    for (const file of files) {
      const waiting = report.appendChild(line(`${file.name}: importing…`));
      const { told, problems } = await send(file);
      const shown = problems.slice(0, MOST_PROBLEMS);
      if (problems.length > shown.length) shown.push(`And ${problems.length - shown.length} more.`);
      waiting.replaceWith(
        ...(told ? [line(`${file.name}: ${told}`)] : []),
        ...shown.map((problem) => line(`${file.name}: ${problem}`, "problem")),
      );
    }
    await refresh().catch(() => report.append(line("Reload the page to see the games.")));
  };
}
