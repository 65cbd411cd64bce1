// Reading a chart with the mouse, a finger or the keyboard.

// Calls describe(point) for the text beside the pointer, and zoom(from, to) after a drag, if there is one.
// `weight` is how much a distance in height counts beside one in width.
function followPointer(plot, {chart, visible, weight = 0.2}, describe, zoom) {
  const tip = element(".tip", {hidden: "", "aria-live": "polite"}),
    brush = element(".brush");
  const spot = element(".dot", {style: "position: absolute; margin: -4.5px; pointer-events: none"});
  plot.append(brush, spot, tip);
  const pixel = point => [chart.scales.x.getPixelForValue(point.x), chart.scales.y.getPixelForValue(point.y)];
  let dragStart = null,
    current = visible.length;
  const show = number => {
    const point = visible[number];
    if (!point) return;
    current = number;
    const [x, y] = pixel(point);
    tip.replaceChildren(...describe(point));
    tip.hidden = false;
    tip.style.left = `${Math.max(0, x > plot.clientWidth / 2 ? x - tip.offsetWidth - 14 : x + 14)}px`;
    tip.style.top = `${Math.max(0, Math.min(y - tip.offsetHeight / 2, plot.clientHeight - tip.offsetHeight))}px`;
    Object.assign(spot.style, {left: `${x}px`, top: `${y}px`, background: colour("text")});
  };
  const showNearest = ({offsetX, offsetY}) => {
    const distances = visible.map(pixel).map(([x, y]) => Math.hypot(x - offsetX, (y - offsetY) * weight));
    show(distances.indexOf(lowest(distances)));
  };
  const hide = () => {
    tip.hidden = true;
    spot.style.background = "none";
  };
  const zoomBy = factor => {
    const {min, max} = chart.scales.x;
    const centre = visible[current]?.x ?? max;
    const round = factor < 1 ? [Math.ceil, Math.floor] : [Math.floor, Math.ceil];
    zoom?.(...[min, max].map((end, i) => round[i](centre + factor * (end - centre))));
    plot.querySelector("canvas").focus();
  };
  const keys = {
    ArrowLeft: () => show(current - 1),
    ArrowRight: () => show(current < visible.length ? current + 1 : 0),
    Home: () => show(0),
    End: () => show(visible.length - 1),
    Escape: hide,
    "+": () => zoomBy(0.5),
    "-": () => zoomBy(2),
  };
  chart.canvas.onkeydown = event => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  };
  chart.canvas.onblur = hide;
  chart.canvas.onpointerdown = event => {
    dragStart = zoom ? event.offsetX : null;
    chart.canvas.setPointerCapture(event.pointerId);
    showNearest(event);
  };
  chart.canvas.onpointermove = event => {
    showNearest(event);
    if (dragStart === null) return;
    brush.style.left = `${Math.min(dragStart, event.offsetX)}px`;
    brush.style.width = `${Math.abs(dragStart - event.offsetX)}px`;
  };
  chart.canvas.onpointerup = chart.canvas.onpointercancel = event => {
    const ends = [dragStart ?? event.offsetX, event.offsetX].sort((a, b) => a - b);
    dragStart = null;
    brush.style.width = 0;
    if (event.type === "pointerup" && ends[1] - ends[0] > 8)
      zoom(...ends.map(x => Math.round(chart.scales.x.getValueForPixel(x))));
  };
  chart.canvas.onpointerleave = event => {
    if (event.pointerType === "mouse") hide();
  };
}
