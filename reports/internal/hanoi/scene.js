function hanoiScene(svg, { sizes: [pegs], states }) {
  const room = 360 / pegs, centre = (peg) => room * (peg + 0.5), count = states[0].length;
  const height = Math.min(22, 100 / count);
  shape(svg, "path", { class: "frame", d: "M0,130H360" });
  for (let peg = 0; peg < pegs; peg++) {
    shape(svg, "path", { class: "frame", d: `M${centre(peg)},130V20` });
    shape(svg, "text", { x: centre(peg), y: 146 }, String.fromCharCode(65 + peg));
  }
  const disks = states[0].map((_, disk) => {
    const width = 0.9 * room * (disk + 2) / (count + 1);
    const fill = ["#e69f00", "#009e73", "#0072b2", "#cc79a7", "#56b4e9"][disk % 5];
    return shape(svg, "rect", { class: "disk", x: -width / 2, width, height: height - 2, rx: 6, fill });
  });
  return (state) => disks.forEach((rect, disk) => {
    const level = state.slice(disk).filter((peg) => peg === state[disk]).length;
    rect.style.transform = `translate(${centre(state[disk])}px, ${130 - level * height}px)`;
  });
}
