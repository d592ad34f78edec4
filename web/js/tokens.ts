// Colours the tokens that the engine found. They move with the text until newer ones come.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

export interface Token {
  from: number;
  to: number;
  kind: string;
}

export const setTokens = StateEffect.define<Token[]>();

export const tokens = StateField.define({
  create: () => Decoration.none,
  update(colours, transaction) {
    for (const effect of transaction.effects) if (effect.is(setTokens)) return paint(effect.value);
    return colours.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function paint(all: Token[]) {
  const ranges = all
    .filter(({ from, to }) => from < to)
    .map(({ from, to, kind }) => Decoration.mark({ class: `token-${kind}` }).range(from, to));
  return Decoration.set(ranges, true);
}
