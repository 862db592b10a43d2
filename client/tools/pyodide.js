// Runs a Python file under Pyodide, which sees the folder that follows it as /build.
import { loadPyodide } from "pyodide";

const [script, folder] = Deno.args;
// As in the browser, without docstrings.
const python = await loadPyodide({ env: { PYTHONOPTIMIZE: "2", PYTHONHASHSEED: "0" } });
python.mountNodeFS("/build", folder);
try {
  python.runPython(Deno.readTextFileSync(script));
} catch (error) {
  console.error(error.message);
  Deno.exit(1);
}
