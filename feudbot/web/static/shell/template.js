// The fixed markup of a view that has a view.html.

/**
 * The element is not in the document until its view is shown, so find its parts through it.
 * @param {string} name
 */
export function elementFromTemplate(name) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById(`${name}-template`));
  const element = document.createElement("div");
  element.append(template.content.cloneNode(true));
  return element;
}
