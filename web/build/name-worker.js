// Moves the worker into a folder that is named by its content. Trunk hashes every file name but a
// worker's, and a cached engine must never answer a newer page.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";

process.chdir(process.env.TRUNK_STAGING_DIR ?? "dist");

const files = ["start-worker.js", "worker.js", "worker_bg.wasm"];
const hash = createHash("sha256");
for (const file of files) hash.update(readFileSync(file));
const folder = `engine-${hash.digest("hex").slice(0, 16)}`;

mkdirSync(folder);
for (const file of files) renameSync(file, `${folder}/${file}`);
const page = readFileSync("index.html", "utf8");
writeFileSync("index.html", page.replace("./start-worker.js", `./${folder}/start-worker.js`));
