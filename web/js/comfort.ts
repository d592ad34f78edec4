// Indentation, brackets and comments. They go by the brackets alone, and so suit every notation.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { bracketMatching, indentOnInput, indentService } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { Decoration, keymap, MatchDecorator, ViewPlugin } from "@codemirror/view";

/** How far back the line above, and how far in the first word of a file, are looked for. */
const REACH = 2000;
const OPENS = /([{[(]\s*(\/\/.*)?|^\s*<\w[^<]*[^/]>)$/;
const CLOSES = /^\s*([}\])]|<\/)/;

/** A line that is too long goes on below its own start, so that wrapping does not hide nesting. */
const indentation = new MatchDecorator({
  regexp: /^ +/g,
  decorate(add, from, to) {
    add(from, from, Decoration.line({ attributes: { style: `--indent: ${to - from}ch` } }));
  },
});
const hanging = ViewPlugin.define(
  (view) => ({
    lines: indentation.createDeco(view),
    update(update) {
      if (update.docChanged || update.viewportChanged) this.lines = indentation.createDeco(view);
    },
  }),
  { decorations: (plugin) => plugin.lines },
);

/** `comments` tells, from the start of a file, what opens a comment and what closes it. */
export function comfort(comments: (start: string) => [string, string?]): Extension {
  return [
    hanging,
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
