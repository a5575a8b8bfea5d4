/**
 * Makes a node equal to a fresh one in place, which keeps focus, scroll positions, open folds and typed text.
 * An element marked data-keep belongs to the scripts, and is left alone.
 * @param {Node} node
 * @param {Node} fresh
 */
export function morph(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (node.nodeName !== fresh.nodeName || !(node instanceof Element) || node.id !== fresh.id) {
    node.replaceWith(fresh);
    return;
  }
  if (node.hasAttribute("data-keep")) return;
  const hasNewValue = node instanceof HTMLInputElement && node.defaultValue !== fresh.defaultValue;
  for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  if (hasNewValue && node !== document.activeElement) node.value = fresh.value;
  const [children, freshChildren] = [[...node.childNodes], [...fresh.childNodes]];
  freshChildren.forEach((child, index) => (children[index] ? morph(children[index], child) : node.append(child)));
  children.slice(freshChildren.length).forEach((child) => child.remove());
}
