import { listenToEvents } from "./http-events";
import { exportFile, importFile, request } from "./http-requests";
import type { Transport } from "./transport";

export const httpTransport: Transport = {
  ask: request,
  exportFile,
  importFile,
  listen: listenToEvents,
};
