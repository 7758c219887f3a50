// Copying a chosen picture into memory. Android's photo picker may refuse to read it a second time.

import { Refusal } from "./api.js";

const MOST_BYTES = 64 * 2 ** 20; // well above the largest picture that is read

/**
 * Call it as soon as the picture is chosen, and use only the copy.
 * @param {Blob} file
 * @param {(bytes: ArrayBuffer) => void} [onBytes] It gets them as soon as they are read.
 * @returns {Promise<Blob>}
 */
export async function copyOf(file, onBytes) {
  if (file.size > MOST_BYTES) return file; // which is then refused for its size
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal("unreadableFile");
  });
  onBytes?.(bytes);
  return new File([bytes], file instanceof File ? file.name : "", { type: file.type });
}
