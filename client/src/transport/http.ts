import { listenToEvents } from "./http-events";
import { request } from "./http-requests";
import type { Transport } from "./transport";

export const httpTransport: Transport = { ask: request, listen: listenToEvents };
