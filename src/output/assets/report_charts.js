// The two large charts, drawn by Chart.js.

const colour = name => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const seriesColour = number => colour(`series-${number % 6}`);

// Chart.js takes only #rrggbbaa for a colour that is see-through.
const faded = (solid, opacity) =>
  solid +
  Math.round(255 * opacity)
    .toString(16)
    .padStart(2, "0");

function destroyCharts() {
  for (const chart of Object.values(Chart.instances)) chart.destroy();
}

function newChart(plot, description, datasets, scales, plugins, padding) {
  destroyCharts();
  Object.assign(Chart.defaults, {color: colour("faint"), borderColor: colour("line")});
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  const canvas = element("canvas", {role: "img", "aria-label": description});
  plot.replaceChildren(canvas);
  return new Chart(canvas, {
    type: "line",
    data: {datasets},
    plugins,
    options: {
      animation: false,
      parsing: false,
      maintainAspectRatio: false,
      events: [],
      scales,
      layout: {padding},
      elements: {point: {radius: 0}, line: {borderJoinStyle: "round"}},
      plugins: {legend: {display: false}, tooltip: {enabled: false}},
    },
  });
}

function valueAxis(unit, min, max) {
  const like = Math.max(Math.abs(min), Math.abs(max));
  const ticks = {
    maxTicksLimit: 8,
    maxRotation: 0,
    includeBounds: false,
    callback: value => formatValue(value, unit, like),
  };
  return {type: "linear", min, max, ticks, grid: {drawBorder: false, tickColor: "transparent"}};
}

// Vertical lines, labelled above the chart or at its foot, as far as the labels have room.
function markers(marks) {
  const afterDatasetsDraw = ({ctx, chartArea, scales}) => {
    const taken = [];
    for (const mark of marks) {
      const x = scales.x.getPixelForValue(mark.x);
      if (x < chartArea.left || x > chartArea.right) continue;
      ctx.save();
      ctx.strokeStyle = ctx.fillStyle = mark.colour;
      ctx.setLineDash(mark.atFoot ? [2, 4] : [5, 3]);
      ctx.stroke(new Path2D(`M${x} ${chartArea.top}V${chartArea.bottom}`));
      ctx.font = `${mark.atFoot ? 400 : 600} 12px ${Chart.defaults.font.family}`;
      const text = mark.text.length > 44 ? `${mark.text.slice(0, 43)}…` : mark.text;
      const width = ctx.measureText(text).width;
      const left = Math.max(chartArea.left, Math.min(mark.atFoot ? x + 5 : x - width / 2, chartArea.right - width));
      if (
        !taken.some(other => other.atFoot === mark.atFoot && left < other.right + 6 && left + width + 6 > other.left)
      ) {
        taken.push({atFoot: mark.atFoot, left, right: left + width});
        ctx.fillText(text, left, mark.atFoot ? chartArea.bottom - 6 : chartArea.top - 7);
      }
      ctx.restore();
    }
  };
  return {id: "markers", afterDatasetsDraw};
}

function levelLine({series, points}) {
  const steps = series.changes.filter(change => change.kind === "step");
  const starts = [0, ...steps.map(step => step.index), points.length];
  const levels = [steps[0]?.before, ...steps.map(step => step.after)];
  return steps.length
    ? levels.flatMap((y, i) =>
        starts[i] < starts[i + 1]
          ? [
              {x: points[starts[i]].x, y},
              {x: points[starts[i + 1] - 1].x, y},
              {x: points[starts[i + 1] - 1].x, y: NaN},
            ]
          : [],
      )
    : [];
}

function lineDatasets(line, visibleCount) {
  const solid = seriesColour(line.number);
  const edge = sign => line.points.map(({x, y, index}) => ({x, y: y + sign * (spreadAt(line.series, index) || 0)}));
  const isDense = visibleCount > 150;
  return [
    {data: levelLine(line), borderColor: faded(colour("text"), 0.75), borderWidth: 1.5},
    {
      data: line.points,
      borderColor: solid,
      backgroundColor: solid,
      borderWidth: isDense ? 1 : 1.5,
      pointRadius: isDense && line.points.length > 1 ? 0 : 2,
    },
    {data: edge(1), borderWidth: 0, backgroundColor: faded(solid, 0.16), fill: "+1"},
    {data: edge(-1), borderWidth: 0},
  ];
}

// A line is {series, number, points: [{x, y, index}]}, where x is a place in `runs`.
function drawHistory(plot, lines, runs, [from, to], marks) {
  const {metric, unit} = lines[0].series;
  const visible = lines.flatMap(line =>
    line.points.filter(({x}) => x >= from && x <= to).map(point => ({...point, line})),
  );
  const heights = (visible.length ? visible : lines[0].points).map(point => point.y);
  const low = lowest(heights),
    high = highest(heights);
  const spread = median(visible.map(point => spreadAt(point.line.series, point.index) || 0)) || 0;
  const margin = Math.max(0.1 * (high - low) + spread, 0.02 * Math.abs(high)) || 1;
  const dates = [from, to].map(x => formatDate(runAt(runs[x]).date));
  const label = x => {
    if (runs[x] === undefined) return null;
    const run = runAt(runs[x]);
    return [dates[0] === dates[1] ? `run ${run.id}` : formatDate(run.date), run.shortCommit.slice(0, 14)].filter(
      Boolean,
    );
  };
  const slack = Math.max(0.008 * (to - from), 0.3);
  const ticks = {
    maxRotation: 0,
    maxTicksLimit: Math.floor(plot.clientWidth / 140) + 2,
    precision: 0,
    includeBounds: false,
    callback: label,
  };
  const scales = {
    x: {type: "linear", min: from - slack, max: to + slack, ticks, grid: {drawOnChartArea: false}},
    y: valueAxis(unit, low >= 0 ? Math.max(0, low - margin) : low - margin, high + margin),
  };
  const datasets = lines.flatMap(line => lineDatasets(line, to - from));
  return {visible, chart: newChart(plot, `The history of ${metric}`, datasets, scales, [markers(marks)], {top: 22})};
}

// Calls describe(point) for the text beside the pointer, and zoom(from, to) after a drag.
function followPointer(plot, {chart, visible}, describe, zoom) {
  const tip = element(".tip", {hidden: ""}),
    brush = element(".brush");
  const spot = element(".dot", {style: "position: absolute; margin: -4.5px; pointer-events: none"});
  plot.append(brush, spot, tip);
  const pixel = point => [chart.scales.x.getPixelForValue(point.x), chart.scales.y.getPixelForValue(point.y)];
  let dragStart = null;
  const showNearest = ({offsetX, offsetY}) => {
    const distances = visible.map(pixel).map(([x, y]) => Math.hypot(x - offsetX, (y - offsetY) / 5));
    const point = visible[distances.indexOf(lowest(distances))];
    if (!point) return;
    const [x, y] = pixel(point);
    tip.replaceChildren(...describe(point));
    tip.hidden = false;
    tip.style.left = `${Math.max(0, x > plot.clientWidth / 2 ? x - tip.offsetWidth - 14 : x + 14)}px`;
    tip.style.top = `${Math.max(0, Math.min(y - tip.offsetHeight / 2, plot.clientHeight - tip.offsetHeight))}px`;
    Object.assign(spot.style, {left: `${x}px`, top: `${y}px`, background: colour("text")});
  };
  chart.canvas.onpointerdown = event => {
    dragStart = event.offsetX;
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
    if (event.pointerType !== "mouse") return;
    tip.hidden = true;
    spot.style.background = "none";
  };
}

// A Gaussian kernel estimate with Silverman's bandwidth, scaled to a height of 1.
function density(values, min, max) {
  const scale = (quantile(values, 0.75) - quantile(values, 0.25)) / 1.34;
  const width = Math.max(0.9 * scale * values.length ** -0.2, (max - min) / 200);
  const curve = Array.from({length: 401}, (_, i) => min + ((max - min) * i) / 400).map(x => ({
    x,
    y: values.reduce((sum, value) => sum + Math.exp(-(((x - value) / width) ** 2) / 2), 0),
  }));
  const peak = highest(curve.map(point => point.y));
  return curve.map(({x, y}) => ({x, y: y / peak}));
}

// Each side's values as dots, under their density if there are enough of them for one.
function drawDistributions(plot, result) {
  const all = result.sides.flatMap(side => [...side.values, side.value]).filter(Number.isFinite);
  const low = lowest(all),
    high = highest(all);
  const margin = 0.06 * (high - low) || 0.02 * Math.abs(high) || 1;
  const hasCurves = result.sides.some(side => side.values.length >= 10);
  const datasets = result.sides.flatMap(({values}, number) => {
    const solid = seriesColour(number);
    const dots = Array.from(values, (x, i) => ({x, y: -0.14 - 0.22 * number - 0.13 * (((i * 0.618) % 1) - 0.5)}));
    return [
      {
        data: dots,
        showLine: false,
        pointRadius: hasCurves ? 2.5 : 5,
        pointBorderWidth: 0,
        backgroundColor: faded(solid, 0.6),
      },
      {
        data: values.length >= 10 ? density(values, low - margin, high + margin) : [],
        borderColor: solid,
        borderWidth: 1.5,
        backgroundColor: faded(solid, 0.16),
        fill: "origin",
      },
    ];
  });
  const marks = result.sides.map((side, number) => ({
    x: side.value,
    colour: seriesColour(number),
    text: `${"AB"[number]} ${formatValue(side.value, result.unit)}`,
  }));
  const scales = {
    x: valueAxis(result.unit, low - margin, high + margin),
    y: {display: false, min: -0.5, max: hasCurves ? 1.05 : 0},
  };
  newChart(plot, `The values of ${result.metric} on both sides`, datasets, scales, [markers(marks)], {top: 22});
}
