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
  node.replaceChildren(...children.flat(2).filter(Boolean));
  return node;
}

/** As `fill`. A new element is focused, or open, if the old one with its `data-key` was. */
export function refill(node, ...children) {
  const key = node.contains(document.activeElement) && document.activeElement.dataset.key;
  const unfolded = [...node.querySelectorAll("[open][data-key]")].map((fold) => fold.dataset.key);
  const withKey = (wanted) => node.querySelector(`[data-key="${CSS.escape(wanted)}"]`);
  fill(node, ...children);
  for (const fold of unfolded) withKey(fold)?.setAttribute("open", "");
  if (key) withKey(key)?.focus({ preventScroll: true });
}

export const unseen = (text) => element("span.unseen", {}, text);

export const option = (value, text) => element("option", { value }, text);

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function enable(button, enabled) {
  button.setAttribute("aria-disabled", !enabled);
}

export const DOUBLE_TAP_MS = 350;

/** No tap reaches a disabled button, nor one that has only just come to be under the finger. */
export function guardTaps() {
  let last = { time: -Infinity };
  const guard = (event) => {
    const button = event.target.closest("button, a");
    if (!button) return;
    const { timeStamp: time, clientX: x, clientY: y } = event;
    const name = button.dataset.key ?? button.textContent;
    const doubled = time - last.time < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < 12;
    if (button.ariaDisabled === "true" || (event.detail && doubled && name !== last.name)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.detail) last = { time, x, y, name };
  };
  addEventListener("click", guard, { capture: true });
}
