function shape(svg, tag, attributes, text = "") {
  const made = document.createElementNS(svg.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return svg.appendChild(made);
}

// A puzzle has a function PUZZLEScene, which draws the fixed parts and returns a function that shows a step.
function setUpAnimation(card) {
  const data = showControls(card);
  const part = (selector) => card.querySelector(selector);
  const draw = window[`${data.puzzle}Scene`](part(".scene"), part(".beside"), data), last = data.states.length - 1;
  let step, timer;

  function go(to) {
    step = Math.max(0, Math.min(to, last));
    draw(step);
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
    timer = setInterval(() => go(step + 1), 1100);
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
