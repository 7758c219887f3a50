// The board gives way, so that it fits on the first screen with the rack and the main button,
// whatever stands above them. This measures the rest, and fit.css sizes the board.

/**
 * @param {HTMLElement} table Holds the board and what must be seen with it, and nothing else.
 * @param {HTMLElement} board One of its children.
 * @returns {() => void} Stops it, for a table that is thrown away.
 */
export function fitOnScreen(table, board) {
  table.classList.add("fitted");
  board.classList.add("fitted-board");
  const observer = new ResizeObserver(() => {
    table.classList.add("measured");
    const [whole, own] = [table.getBoundingClientRect(), board.getBoundingClientRect()];
    table.classList.remove("measured");
    if (!own.width) return; // hidden
    table.style.setProperty("--above", `${Math.round(own.top + scrollY)}px`);
    table.style.setProperty("--below", `${Math.round(whole.bottom - own.bottom)}px`);
  });
  // The board's own size is left out, as it follows from these.
  const watch = () => {
    observer.disconnect();
    for (let at = board; at !== document.body && at.parentElement; at = at.parentElement) {
      for (const other of at.parentElement.children) if (other !== at) observer.observe(other);
      arrivals.observe(at.parentElement, { childList: true, attributeFilter: ["hidden"] });
    }
  };
  const arrivals = new MutationObserver(watch);
  watch();
  return () => {
    observer.disconnect();
    arrivals.disconnect();
  };
}
