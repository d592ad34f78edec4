// What the page's Rust code finds under the name `glue`.

export { Editor } from "./editor.ts";
