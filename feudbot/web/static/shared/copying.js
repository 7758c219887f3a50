// Copying a chosen picture into memory. Android's photo picker may refuse to read it a second time.

import { Refusal } from "./api.js";

const MOST_BYTES = 64 * 2 ** 20; // well above the largest picture that is read

/**
 * Call it as soon as the picture is chosen, and use only the copy.
 * @param {Blob} file
 * @returns {Promise<Blob>}
 */
export async function copyOf(file) {
  // Pasted text is in memory already, and a huge file is refused for its size.
  if (!(file instanceof File) || file.size > MOST_BYTES) return file;
  try {
    return new File([await file.arrayBuffer()], file.name, { type: file.type });
  } catch {
    throw new Refusal("unreadableFile");
  }
}

/** @param {Blob} file Whether `copyOf` has it in memory. */
export const isCopied = (file) => file.size <= MOST_BYTES;
