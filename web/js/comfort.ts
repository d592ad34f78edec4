// Indentation, brackets and comments. They go by the brackets alone, and so suit every notation.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { bracketMatching, indentOnInput, indentService } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";

/** How far back the line above, and how far in the first word of a file, are looked for. */
const REACH = 2000;
const OPENS = /([{[(]\s*(\/\/.*)?|^\s*<\w[^<]*[^/]>)$/;
const CLOSES = /^\s*([}\])]|<\/)/;

/** `comments` tells what starts a comment in a file that starts with some text, and what ends it. */
export function comfort(comments: (start: string) => [string, string?]): Extension {
  return [
    bracketMatching(),
    closeBrackets(),
    indentOnInput(),
    keymap.of(closeBracketsKeymap),
    indentService.of((context, position) => {
      const { state } = context;
      const start = context.simulatedBreak ?? state.doc.lineAt(position).from;
      const before = state.sliceDoc(Math.max(0, start - REACH), start).trimEnd();
      const above = before.slice(before.lastIndexOf("\n") + 1);
      const levels = Number(OPENS.test(above)) - Number(CLOSES.test(context.textAfterPos(start)));
      return Math.max(0, context.countColumn(above, above.search(/\S|$/)) + levels * context.unit);
    }),
    EditorState.languageData.of((state) => [
      {
        indentOnInput: new RegExp(`${CLOSES.source}$`),
        get commentTokens() {
          const [open, close] = comments(state.sliceDoc(0, REACH));
          return close ? { block: { open, close } } : { line: open };
        },
      },
    ]),
  ];
}
