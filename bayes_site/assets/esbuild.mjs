// Runs esbuild on the sources in job.json, and writes `out`. esbuild.py is the other side.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { esbuild } from "./start-esbuild.mjs";

/** The oldest in docs/hosting.md. */
const BROWSERS = ["chrome117", "edge117", "firefox121", "safari16.4", "ios16.4"];
/** A module cannot run before the first paint, from disk, or as a service worker in Firefox 121. */
const CLASSIC = ["early.js", "redirect.js", "offline.js", "offline-worker.js"];
/** The one kind of reference that esbuild does not follow. */
const WORKER_URL = /(?<=new URL\(\s*["'`])[\w./-]*worker\.js(?=["'`],\s*import\.meta\.url)/g;

const { sources, entries, published } = JSON.parse(readFileSync("job.json", "utf8"));
const out = { files: {}, names: {}, imports: {}, errors: [] };

/** Finds a file in `sources`, or else leaves a reference to one that is published already. */
function find({ path, importer, kind }) {
  if (kind === "url-token" && /^(data:|#)/.test(path)) return { external: true };
  const source = path.startsWith(".") ? posix.join(posix.dirname(importer), path) : path;
  const name = published[kind === "url-token" ? posix.basename(path) : path];
  if (name) return { path: `./${name}`, external: true };
  if (source in sources) return { path: source, namespace: "source" };
  return { errors: [{ text: `There is no file "${path}"` }] };
}

function load({ path }) {
  const errors = [];
  const contents = sources[path].replace(WORKER_URL, (worker, at) => {
    const name = out.names[posix.basename(worker)];
    const line = sources[path].slice(0, at).split("\n").length;
    if (!name) errors.push({ text: `There is no worker "${worker}"`, location: { file: path, line } });
    return `./${name}`;
  });
  return { contents, errors, loader: path.endsWith(".css") ? "css" : "js" };
}

const plugin = {
  name: "sources",
  setup(build) {
    build.onResolve({ filter: /./ }, find);
    build.onLoad({ filter: /./ }, load);
  },
};

/** esbuild's hash, which covers all that a file imports, in the form that the other assets have. */
const rename = (name) =>
  name.replace(/\w+(?=\.\w+$)/, createHash("sha256").update(name).digest("hex").slice(0, 10));

async function bundle(entry) {
  const name = posix.basename(entry);
  const { outputFiles, metafile, errors, warnings } = await esbuild
    .build({
      entryPoints: [entry],
      bundle: true,
      minify: true,
      target: BROWSERS,
      ...(CLASSIC.includes(name) ? { format: "iife" } : { format: "esm", splitting: true }),
      entryNames: "[name].[hash]",
      chunkNames: "[name].[hash]",
      outdir: "/",
      write: false,
      metafile: true,
      logLevel: "silent",
      plugins: [plugin],
    })
    .catch((failure) => (failure.errors ? failure : Promise.reject(failure)));
  // A mistake in a style sheet is only a warning to esbuild.
  for (const { text, location } of [...errors, ...warnings]) {
    out.errors.push([location?.file.replace("source:", "") ?? entry, location?.line ?? 1, text]);
  }
  if (!metafile) return;

  const names = Object.keys(metafile.outputs);
  for (const { path, text } of outputFiles) {
    const renamed = names.reduce((text, name) => text.replaceAll(name, rename(name)), text);
    out.files[rename(posix.basename(path))] = renamed;
  }
  const own = names.find((output) => metafile.outputs[output].entryPoint === `source:${entry}`);
  const needed = new Set([own]);
  for (const output of needed) {
    for (const { path, kind } of metafile.outputs[output]?.imports ?? []) {
      if (kind === "import-statement") needed.add(posix.basename(path));
    }
  }
  [out.names[name], ...out.imports[name]] = [...needed].map((x) => (names.includes(x) ? rename(x) : x));
}

// Workers go first, since other scripts hold their names.
const isWorker = (entry) => entry.endsWith("worker.js");
for (const entry of entries.sort((a, b) => isWorker(b) - isWorker(a))) await bundle(entry);
writeFileSync("out", JSON.stringify(out));
