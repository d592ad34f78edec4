// The few elements that the editors build themselves. Text always stays text.

export function element(tag: string, className: string, ...children: (Node | string)[]) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** A message of the engine, whose pairs of backticks enclose code. */
export function prose(message: string): (Node | string)[] {
  const pieces = message.split(/`([^`]*)`/);
  return pieces.map((piece, index) => (index % 2 ? element("code", "", piece) : piece));
}
