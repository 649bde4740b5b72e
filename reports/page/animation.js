function shape(svg, tag, attributes, text = "") {
  const made = document.createElementNS(svg.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return svg.appendChild(made);
}

// Each scene draws its fixed parts, and returns a function that shows a state.
const scenes = {
  hanoi(svg, { sizes: [pegs], states }) {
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
  },

  buckets(svg, { sizes, goal }) {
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
  },
};

function setUpAnimation(card) {
  const data = awaken(card);
  const part = (selector) => card.querySelector(selector);
  const draw = scenes[data.puzzle](part("svg"), data), last = data.states.length - 1;
  let step, timer;

  function go(to) {
    step = Math.max(0, Math.min(to, last));
    draw(data.states[step]);
    part(".caption").textContent = `Step ${step} of ${last}: ${data.captions[step]}`;
    part(".back").ariaDisabled = part(".restart").ariaDisabled = String(step === 0);
    part(".step").ariaDisabled = String(step === last);
    if (step === last) pause();
  }

  function pause() {
    timer = clearInterval(timer);
    part(".play").textContent = "Play";
  }

  function play() {
    timer = setInterval(() => go(step + 1), 900);
    part(".play").textContent = "Pause";
    go(step === last ? 0 : step + 1);
  }

  part(".play").onclick = () => (timer ? pause() : play());
  part(".step").onclick = () => { pause(); go(step + 1); };
  part(".back").onclick = () => { pause(); go(step - 1); };
  part(".restart").onclick = () => { pause(); go(0); };
  go(0);
}

document.querySelectorAll(".animation").forEach(setUpAnimation);
