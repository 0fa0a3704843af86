// Building the page. Words from logs only ever become text nodes.

export const byId = (id) => document.getElementById(id);

/** An element from "tag.class.class", with strings and elements in it. */
export function element(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes.filter(Boolean));
  node.append(...children.filter((child) => child !== null && child !== false));
  return node;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** A node whose content is the same is left alone, so that it keeps its focus, selection and scrolling. */
export function setChildren(node, children) {
  const old = node.childNodes;
  const isSame = old.length === children.length && children.every((child, index) => old[index].isEqualNode(child));
  if (!isSame) node.replaceChildren(...children);
}

export function bar(share) {
  const filled = element("i");
  filled.style.width = `${100 * clamp(share, 0, 1)}%`;
  return element(".bar", filled);
}

export function meter(label, share, figure) {
  return element(".meter", element("span", label), bar(share), element("span", figure));
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const sentence = (name) => (name[0]?.toUpperCase() ?? "") + name.slice(1).replaceAll("_", " ");
export const percent = (part, whole) => (whole ? `${Math.round((100 * part) / whole)}%` : "–");

/** How many of the indices below `count` pass a test that only the first few do. */
export function leading(count, passes) {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How many of some things, in the order of their frames, have happened by this one. */
export const countUpTo = (things, frame) => leading(things.length, (index) => things[index].frame <= frame);

export function insertInOrder(things, thing) {
  const place = countUpTo(things, thing.frame);
  things.splice(place, 0, thing);
  return place;
}
