// A storage that is gone with its page, for where nothing may stay on the device.

/**
 * Puts one in the place of each of the browser's storages, for all scripts of this page.
 * @param {() => void} onWrite
 */
export function storeInMemory(onWrite) {
  for (const area of ["localStorage", "sessionStorage"]) {
    // As in a real storage, the items are its only own properties.
    const items = Object.create({
      getItem: (/** @type {string} */ key) => (Object.hasOwn(items, key) ? items[key] : null),
      removeItem: (/** @type {string} */ key) => delete items[key],
      /** @type {(key: string, value: unknown) => void} */
      setItem(key, value) {
        items[key] = String(value);
        onWrite();
      },
    });
    Object.defineProperty(window, area, { value: items });
  }
}
