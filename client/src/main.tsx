import "./styles/common";
import { App, draw } from "./app/App";
import { ROUTES } from "./app/routes";
import { listenToEvents } from "./transport/http-events";
import { exportFile, importFile, request } from "./transport/http-requests";
import { setTransport } from "./transport/transport";

setTransport({ guests: true, ask: request, exportFile, importFile, listen: listenToEvents });
draw(<App routes={ROUTES} />);
