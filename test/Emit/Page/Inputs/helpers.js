const all = selector => [...document.querySelectorAll(selector)];
const texts = selector => all(selector).map(node => node.textContent);
/** The words of shapes in the diagram, sorted. */
const labels = selector => all(`#canvas ${selector}`)
  .map(shape => [...shape.querySelectorAll(":scope > text")].map(text => text.textContent).join(" ")).sort();
const rows = id => all(`#${id} tbody tr`).map(row => [...row.cells].map(cell => cell.textContent));
const click = (selector, text = "") => all(selector).find(node => node.textContent.includes(text))
  .dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true}));

const ask = (...request) => new Promise(resolve => {
  window.answer = resolve;
  askBrowser(JSON.stringify(request));
});
/** Real keys, one after another. */
async function press(...keys) {
  for (const key of keys) await ask("press", key);
}
/** A screenshot, or for a name that ends in `pdf` a print. */
const save = path => ask("save", path);
const back = () => new Promise(resolve => {
  addEventListener("popstate", () => requestAnimationFrame(resolve), {once: true});
  history.back();
});
async function until(holds) {
  while (!holds()) await new Promise(requestAnimationFrame);
}

function expect(actual, expected) {
  if (JSON.stringify(actual) !== JSON.stringify(expected))
    throw new Error(`expected ${JSON.stringify(expected)}, found ${JSON.stringify(actual)}`);
}

/** The height of a node's letters on the screen, in pixels. */
const textSize = node => parseFloat(getComputedStyle(node).fontSize) * (node.getScreenCTM?.().a ?? 1);

/** Whether all of it is inside both the canvas and the window, below the header. */
function isInView(node) {
  const box = node.getBoundingClientRect(), frame = all("#canvas")[0], origin = frame.getBoundingClientRect();
  return box.width > 0 && box.left >= origin.left && box.right <= origin.left + frame.clientWidth + 1 &&
    box.top >= Math.max(origin.top, all("header")[0].getBoundingClientRect().bottom) &&
    box.bottom <= Math.min(origin.top + frame.clientHeight, innerHeight) + 1;
}

// Every page stands alone, and fits its window.
expect(all("[src], [href]").filter(node => !/^(#|data:)/.test(node.getAttribute("href") ?? "")).length, 0);
expect(document.documentElement.scrollWidth <= innerWidth, true);
