// Walks the longest test. At each step, what fires is in view, and all text can be read.
const [longest] = [...data.tests].sort((a, b) => b.length - a.length);
click("#tests .item", longest.id);
click("#play");
const isDrawnWhole = !all("#whole")[0].hidden;
let smallest = Infinity, checked = 0;
for (let at = 1; at <= longest.length; ++at) {
  click("#next");
  const step = data.steps[longest.steps[at]];
  const count = new Set(isDrawnWhole ? step.fired : step.transition_ids).size;
  const fired = all(isDrawnWhole ? "#whole :is(.edge, .row).now" : "#near .edge.now");
  // An arrow without a label shows by its head.
  const words = fired.flatMap(shape => !isDrawnWhole ? shape
    : [...shape.querySelectorAll(shape.querySelector("text") ? "text" : "polygon")]);
  expect([at, fired.length >= count, words.length >= count, words.filter(node => !isInView(node)).map(node => node.textContent)],
         [at, true, true, []]);
  smallest = Math.min(smallest, ...all(isDrawnWhole ? "#whole text" : "#near :is(.edge, .node)").map(textSize));
  checked += count;
}
expect([smallest >= 11, checked >= longest.length / 2], [true, true]);
