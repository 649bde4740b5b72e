// Lists the texts of a page that are cut off, or that lie on one another or under a pinned column.
// What can be scrolled to is not cut off.
(() => {
  const faults = [], lines = [], range = document.createRange();
  document.querySelectorAll("details").forEach((details) => details.open = true);
  for (const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT); walker.nextNode();) {
    const node = walker.currentNode, text = node.data.trim().slice(0, 40), parent = node.parentElement;
    if (!text || !parent.checkVisibility() || parent.closest("select, noscript")) continue;
    let frame = parent;
    while (frame.parentElement && getComputedStyle(frame).overflowX === "visible") frame = frame.parentElement;
    const bounds = frame.getBoundingClientRect(), scrolls = getComputedStyle(frame).overflowX === "auto";
    range.selectNodeContents(node);
    for (const box of range.getClientRects()) {
      // A line's box has room above and below its letters.
      const slack = Math.min(box.width, box.height) / 4;
      const line = { node, text, left: box.left + slack, right: box.right - slack, top: box.top + slack, bottom: box.bottom - slack };
      if (line.left < bounds.left || line.top < bounds.top || line.bottom > bounds.bottom || line.right > bounds.right && !scrolls) faults.push(`cut off: ${text}`);
      lines.push(line);
    }
  }
  lines.sort((a, b) => a.top - b.top).forEach((a, i) => {
    for (let b; (b = lines[++i]) && b.top < a.bottom;) {
      if (a.node !== b.node && a.left < b.right && b.left < a.right) faults.push(`covered: ${a.text} by ${b.text}`);
    }
  });
  for (const pinned of document.querySelectorAll(".scroll th:first-child")) {
    if (pinned.checkVisibility() && pinned.offsetWidth > 0.6 * pinned.closest(".scroll").offsetWidth) faults.push(`covered: the columns after ${pinned.textContent}`);
  }
  return [...new Set(faults)].join("\n");
})()
