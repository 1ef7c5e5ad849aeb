// Making and finding elements. Names and notes only ever go into a page as text.
"use strict";

/**
 * An element, whose strings become text.
 * @param {string} selector Such as `li.lost`.
 * @param {...(Node | string | null | undefined | false)} children
 */
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...children.flatMap((child) => child || []));
  return made;
}

/** @type {(selector: string) => HTMLElement} */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {(event: Event, selector: string) => HTMLElement | null} */
const targetOf = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;
