// Runs the `main` of script.py in Pyodide, on the files of the current folder. See libraries.py.

import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide/pyodide.mjs";

// Bytecode that knows lines but no columns is much smaller.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/build", process.cwd());
try {
  pyodide.runPython(`${readFileSync("script.py", "utf8")}\nmain(Path("/build/given"), Path("/build/made"))`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
