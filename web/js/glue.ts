// What the page's Rust code finds under the name `glue`.

import "./viewport.ts";

export { withParts } from "./board.ts";
export { Editor } from "./editor.ts";
export { acceptDrops, fetchFile, fetchSite, readChosen } from "./files.ts";
export { keepOffline, loadRelease } from "./offline.ts";
