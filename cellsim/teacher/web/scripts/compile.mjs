// Run by the build, under Node: node compile.mjs RELEASE WORK. It starts the course's Python, does
// what lessons do first, and writes the bytecode of every module that this has loaded.

import { readFileSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { start } from "./python.mjs";

const [release, work] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(release, "pyodide.mjs")));
const read = (...path) => new Uint8Array(readFileSync(join(...path)));
const settings = JSON.parse(readFileSync(join(work, "settings"), "utf-8"));
try {
  const pyodide = await start(loadPyodide, { indexURL: release + sep }, settings, read(work, "packages"), (name) =>
    read(release, name),
  );
  pyodide.runPython("import site_kernel; site_kernel.write_bytecode('/bytecode.zip')");
  writeFileSync(join(work, "bytecode.zip"), pyodide.FS.readFile("/bytecode.zip"));
} catch (error) {
  console.error(error.message); // Node would print Pyodide's whole source, which is one line.
  process.exitCode = 1;
}
