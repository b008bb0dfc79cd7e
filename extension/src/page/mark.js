/**
 * Marks sentences in the open page. It is copied into the page.
 *
 * The marks tell what goes against the person's rules, so the page must not be able to read them.
 * Its scripts can see <mark> elements, highlights and selections, but not a canvas in a closed
 * shadow root.
 * @param {string[]} sentences
 */
export function mark(sentences) {
  // Only letters and digits are compared, since Leeway's text has its own spacing and bullets.
  const LETTERS = /[\p{L}\p{N}]+/gu;
  /** @type {{node: Node, offset: number, start: number}[]} */
  const words = [];
  let text = "";
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) {
    if (node.parentElement?.closest("script, style, noscript")) continue;
    for (const word of (node.textContent ?? "").matchAll(LETTERS)) {
      words.push({ node, offset: word.index, start: text.length });
      text += word[0];
    }
  }

  const lettersOf = (/** @type {string} */ sentence) => sentence.match(LETTERS)?.join("") ?? "";
  // Leeway quotes a table's row with the columns' names in it, so a row is marked cell by cell.
  const passages = sentences.flatMap((sentence) => {
    if (text.includes(lettersOf(sentence))) return [lettersOf(sentence)];
    const cells = sentence.split(/[|;:]/).map(lettersOf);
    return cells.filter(
      (cell) => cell.length > 15 && text.indexOf(cell) === text.lastIndexOf(cell),
    );
  });

  /** @type {Range[]} */
  const ranges = [];
  for (const letters of passages) {
    const start = text.indexOf(letters);
    const end = start + letters.length;
    const first = words.findLast((word) => word.start <= start);
    const last = words.findLast((word) => word.start < end);
    if (!letters || !first || !last) continue;
    const range = new Range();
    range.setStart(first.node, first.offset + start - first.start);
    range.setEnd(last.node, last.offset + end - last.start);
    ranges.push(range);
  }

  const canvas = document.createElement("canvas");
  canvas.style.cssText = "position:fixed;inset:0;z-index:2147483647;pointer-events:none";
  const host = document.createElement("div");
  host.attachShadow({ mode: "closed" }).append(canvas);
  globalThis.leewayMarks?.remove();
  globalThis.leewayMarks = document.documentElement.appendChild(host);

  const draw = () => {
    const pen = canvas.getContext("2d");
    if (!pen || !host.isConnected) return;
    [canvas.width, canvas.height] = [innerWidth, innerHeight];
    pen.fillStyle = "rgb(255 190 0 / 35%)";
    for (const range of ranges) {
      for (const box of range.getClientRects()) pen.rect(box.x, box.y, box.width, box.height);
    }
    pen.fill();
  };
  for (const event of ["scroll", "resize", "toggle"]) addEventListener(event, draw, true);
  new ResizeObserver(draw).observe(document.body);
}
