// Small things that every script needs.

/**
 * What all panels of a page share. Each widget loads its own copy of the scripts, so it lives on the window.
 * @type {Shared}
 */
export const shared = window.wizardprobPage ?? { styles: new Set(), unanswered: new Map(), repeating: [] };
shared.words ??= new Map();
window.wizardprobPage = shared;

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {string} className
 * @param {object} [properties]
 */
export function element(name, className, properties) {
  return Object.assign(document.createElement(name), { className }, properties);
}

/** @param {string} css */
export function addStyle(css) {
  if (!css || shared.styles.has(css)) return;
  shared.styles.add(css);
  document.head.append(element("style", "", { textContent: css }));
}

/** @param {Element | null | undefined} node */
export function bringIntoSight(node) {
  node?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {ParentNode} parent
 * @returns {Field[]}
 */
export function namedFields(parent) {
  return /** @type {Field[]} */ ([...parent.querySelectorAll("input[name],select[name],textarea[name]")]);
}

/** @param {Field} field */
export function fieldValue(field) {
  if (field instanceof HTMLInputElement && field.type === "checkbox") return field.checked ? "on" : "";
  return field.value;
}

/** @param {Field} field */
export function isEdited(field) {
  return fieldValue(field) !== givenValue(field);
}

/** @param {Field} field */
export function isText(field) {
  return field.matches("[type=text],textarea");
}

/** @param {Field} field */
export function isPrivate(field) {
  return field.closest("[data-private]") !== null;
}

/**
 * Whether a field holds text that the browser must not keep, such as a pupil's name.
 * @param {ParentNode} parent
 */
export function hasPrivateText(parent) {
  return namedFields(parent).some((field) => field.value && isPrivate(field) && isText(field));
}

/**
 * @param {Field} field
 * @param {string} value
 */
export function setFieldValue(field, value) {
  if (fieldValue(field) === value) return;
  if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = Boolean(value);
  else field.value = value;
  showSliderValue(field);
}

/** @param {Field} field */
export function showSliderValue(field) {
  if (field.type === "range" && field.nextSibling) field.nextSibling.textContent = field.value;
}

/**
 * What Python last said that a field holds.
 * @param {Field} field
 */
export function givenValue(field) {
  if (field instanceof HTMLSelectElement) {
    return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
  }
  if (field instanceof HTMLInputElement && field.type === "checkbox") return field.defaultChecked ? "on" : "";
  return field.defaultValue;
}
