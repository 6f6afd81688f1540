/**
 * Where a page shows "[object Object]", in text or in an attribute, through every shadow root. That is how a fact
 * looks when nobody has worded it. It names nothing outside itself, so that a browser can be sent its source.
 */
export function findPrintedObjects(root = document.body) {
  const inside = (node) => {
    const texts = node instanceof Text ? [node.data] : [...(node.attributes ?? [])].map(({ value }) => value);
    const where = (node.localName ?? node.parentNode?.localName) || 'shadow root';
    const own = texts.filter((text) => text.includes('[object Object]')).map((text) => `<${where}> shows: ${text}`);
    return [...own, ...[...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])].flatMap(inside)];
  };
  return root ? inside(root) : [];
}
