// Bundles the editor glue and the style sheets, for Trunk to pick up.

import { build } from "esbuild";

await build({
  entryPoints: { glue: "web/js/glue.ts", style: "web/styles/index.css" },
  outdir: "target/web/assets",
  bundle: true,
  loader: { ".svg": "dataurl" },
  minify: true,
  format: "iife",
  globalName: "glue",
  target: ["chrome111", "firefox115", "safari16.4"],
  logLevel: "warning",
});
