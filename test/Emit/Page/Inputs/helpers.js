const all = selector => [...document.querySelectorAll(selector)];
const texts = selector => all(selector).map(node => node.textContent);
/** The words of shapes in the diagram, sorted. */
const labels = selector => all(`#canvas ${selector}`)
  .map(shape => [...shape.querySelectorAll(":scope > text")].map(text => text.textContent).join(" ")).sort();
const rows = id => all(`#${id} tbody tr`).map(row => [...row.cells].map(cell => cell.textContent));
const click = (selector, text = "") =>
  all(selector).find(node => node.textContent.includes(text)).dispatchEvent(new MouseEvent("click", {bubbles: true}));

function expect(actual, expected) {
  if (JSON.stringify(actual) !== JSON.stringify(expected))
    throw new Error(`expected ${JSON.stringify(expected)}, found ${JSON.stringify(actual)}`.replaceAll("<", "‹"));
}

// Every page stands alone, and fits its window.
expect(all("[src], [href]").filter(node => !/^(#|data:)/.test(node.getAttribute("href") ?? "")).length, 0);
expect(document.documentElement.scrollWidth <= innerWidth, true);
