// Decoding a picture with the browser, into an array of Python's.

const STRIP = 1_000_000; // pixels at a time: an iPhone's canvas is small, and so is its memory
const MOST_PIXELS = 17_000_000; // a larger picture is halved, since the heap never shrinks

/**
 * Nothing is handed over if the browser cannot decode it, and Python then says why.
 * @param {Blob} file
 * @param {any} handover feudbot.vision.handover
 */
export async function handOver(file, handover) {
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (!bitmap) return;
  const step = bitmap.width * bitmap.height > MOST_PIXELS ? 2 : 1;
  const [width, height] = [Math.floor(bitmap.width / step), Math.floor(bitmap.height / step)];
  const rows = Math.min(height, Math.ceil(STRIP / width));
  const pen = new OffscreenCanvas(width, rows).getContext("2d", { willReadFrequently: true });
  if (!pen) return;
  const array = handover.room_for(width, height);
  const buffer = array.getBuffer();
  try {
    for (let top = 0; top < height; top += rows) {
      pen.fillRect(0, 0, width, rows); // black shows through, as it does on a computer
      pen.drawImage(bitmap, 0, -top, bitmap.width / step, bitmap.height / step);
      const { data } = pen.getImageData(0, 0, width, Math.min(rows, height - top));
      withoutAlpha(data, buffer.data.subarray(3 * width * top));
    }
  } finally {
    buffer.release();
    array.destroy();
    bitmap.close();
  }
}

/**
 * @param {Uint8ClampedArray} from
 * @param {Uint8Array} to
 */
function withoutAlpha(from, to) {
  for (let at = 0, out = 0; at < from.length; at += 4, out += 3) {
    to[out] = from[at];
    to[out + 1] = from[at + 1];
    to[out + 2] = from[at + 2];
  }
}
