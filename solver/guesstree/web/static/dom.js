// Building elements. Text only ever enters the page as text, never as markup.

export const byId = (id) => document.getElementById(id);

/**
 * `element("p.note", {role: "status"}, "text", child)`. An attribute named `onclick` is a
 * listener, and one named `--share` a style. Attributes and children that are missing are skipped.
 */
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = ["svg", "rect"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value);
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat().filter(Boolean));
  return node;
}

export const unseen = (text) => element("span.unseen", {}, text);

export const option = (value, text) => element("option", { value }, text);

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function enable(button, enabled) {
  button.setAttribute("aria-disabled", !enabled);
}
