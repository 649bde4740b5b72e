function bucketsScene(svg, { sizes, goal }) {
  const litre = 115 / Math.max(...sizes, 1);
  const parts = sizes.map((size, i) => {
    const x = 70 + 140 * i, water = shape(svg, "rect", { class: "water", width: 80, height: 1 });
    shape(svg, "path", { class: "frame", d: `M${x},${128 - size * litre}V128h80v${-size * litre}` });
    if (goal <= size) {
      shape(svg, "path", { class: "goal", d: `M${x - 6},${128 - goal * litre}h92` });
      shape(svg, "text", { x: x + 102, y: 131 - goal * litre }, "goal");
    }
    return { x, water, label: shape(svg, "text", { x: x + 40, y: 145 }) };
  });
  return (state) => parts.forEach(({ x, water, label }, i) => {
    water.style.transform = `translate(${x}px, 128px) scaleY(${-state[i] * litre})`;
    label.textContent = `${["one", "two"][i]}: ${state[i]} of ${sizes[i]}`;
  });
}
