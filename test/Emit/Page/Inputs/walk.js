// Walks the longest test. At each step, what fires is in view, and all text can be read.
const [longest] = [...data.tests].sort((a, b) => b.length - a.length);
click("#tests .item", longest.id);
click("#play");
const isDrawnWhole = !all("#whole")[0].hidden;
let smallest = Infinity, checked = 0;
for (let at = 1; at <= longest.length; ++at) {
  click("#next");
  const count = data.steps[longest.steps[at]].fired.length;
  const fired = all(isDrawnWhole ? "#whole :is(.edge, .row).now" : "#near .edge.now");
  const words = isDrawnWhole ? fired.flatMap(shape => [...shape.querySelectorAll("text")]) : fired;
  expect([at, fired.length, words.length >= count, words.filter(node => !isInView(node)).map(node => node.textContent)], [at, count, true, []]);
  smallest = Math.min(smallest, ...all(isDrawnWhole ? "#whole text" : "#near :is(.edge, .node)").map(textSize));
  checked += count;
}
expect([smallest >= 11, checked >= longest.length / 2], [true, true]);
