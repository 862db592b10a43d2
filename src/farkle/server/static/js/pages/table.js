// On a bad connection one script of many can go missing, and a browser never asks for it again.
const RETRY_MS = 2000;

/** Only once the server answers, or the browser's own error page would take this one's place. */
function reloadWhenInTouch() {
  fetch(location.href).then(
    () => location.reload(),
    () => setTimeout(reloadWhenInTouch, RETRY_MS),
  );
}

import("../table/page.js").catch((error) => {
  if (!(error instanceof TypeError)) throw error;
  setTimeout(reloadWhenInTouch, RETRY_MS);
});
