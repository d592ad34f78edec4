// Inserts text whose gaps stand between ‹ and ›. Tab leads from one gap to the next.

import { snippet } from "@codemirror/autocomplete";

export function fill(text: string): ReturnType<typeof snippet> {
  let gaps = 0;
  // Without numbers, two gaps with one name would be filled as one.
  const template = text.replace(/‹([^‹›{}]*)›|[{}]/g, (brace, name?: string) =>
    name === undefined ? `\\${brace}` : `\${${++gaps}:${name}}`,
  );
  return snippet(gaps ? `${template}\${0}` : template);
}
