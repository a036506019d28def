// What JupyterLite takes for Pyodide: the Python that worker.mjs has already started.
// It is a module apart because WebKit runs a worker's entry module again when that is imported.

export const loadPyodide = () => Reflect.get(globalThis, "cellsimPython");
