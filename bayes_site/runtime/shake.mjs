// Usage: node shake.mjs, in a folder with esbuild and glue.js. Writes the glue to `out`, less what nothing uses.
import { readFileSync, writeFileSync } from "node:fs";
import { esbuild } from "./start-esbuild.mjs";

// esbuild drops only what stands at the top of a module, so the glue's one function is opened for it.
const [, head, body, tail] = readFileSync("glue.js", "utf8").match(
  /^(.*?=\{\}\)\{)(.*)(;return moduleRtn\}.*)$/s,
);
// A direct eval would keep every name. Only compiled packages reach one.
const opened = `${body.replaceAll("eval(", "(0,eval)(")};RESULT=moduleRtn`;
const { code } = await esbuild.transform(opened, { format: "esm", treeShaking: true, minify: true });
writeFileSync("out", `${head}let RESULT;${code}${tail.replace("moduleRtn", "RESULT")}`);
