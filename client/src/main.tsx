import "./styles/common";
import { App } from "./App";
import { draw } from "./draw";
import { httpTransport } from "./transport/http";
import { setTransport } from "./transport/transport";

setTransport(httpTransport);
draw(<App />);
