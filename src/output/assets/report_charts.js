// The large charts, drawn by Chart.js.

const colour = name => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const THEME_COLOURS = 6;

// Past the theme's own, each hue is the golden angle from the last, in a shade that the theme does not use.
function seriesColour(number) {
  if (number < THEME_COLOURS) return colour(`series-${number}`);
  const pen = element("canvas").getContext("2d");
  const lightness = document.documentElement.dataset.theme === "dark" ? 50 : 32;
  pen.fillStyle = `hsl(${(137.5 * (number - THEME_COLOURS)) % 360} 85% ${lightness}%)`;
  return pen.fillStyle;
}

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
  Chart.getChart(plot.querySelector("canvas"))?.destroy();
  Object.assign(Chart.defaults, {color: colour("faint"), borderColor: colour("line")});
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  const canvas = element("canvas", {role: "img", tabindex: 0, "aria-label": description});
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

// On a log scale, `margin` is left out for a share of the range.
function valueAxis(unit, low, high, margin, isLog) {
  const factor = Math.max((high / low) ** 0.06, 1.02);
  const min = isLog ? low / factor : low >= 0 ? Math.max(0, low - margin) : low - margin;
  const max = isLog ? high * factor : high + margin;
  const like = Math.max(Math.abs(min), Math.abs(max));
  const callback = value => formatValue(value, unit, isLog ? value : like);
  const ticks = {maxTicksLimit: 8, maxRotation: 0, includeBounds: false, callback};
  const axis = {type: "linear", min, max, ticks, grid: {drawBorder: false, tickColor: "transparent"}};
  const afterBuildTicks = scale => (scale.ticks = logTicks(min, max).map(value => ({value})));
  return isLog ? {...axis, type: "logarithmic", afterBuildTicks} : axis;
}

// Round numbers, since Chart.js's own crowd together at the top of each power of ten.
function logTicks(min, max) {
  const powers = Math.log10(max / min);
  if (powers < 1) return [1, 3, 5, 7, 9].map(i => Number((min * (max / min) ** (i / 10)).toPrecision(3)));
  const ticks = [];
  for (let power = Math.floor(Math.log10(min)); 10 ** power <= max; power += Math.ceil(powers / 7))
    ticks.push(...(powers < 2.5 ? [1, 2, 5] : [1]).map(digit => digit * 10 ** power));
  return ticks.filter(value => value >= min && value <= max);
}

// Names tend to differ at their ends.
function shortened(text, length) {
  const start = Math.floor(length / 3);
  return text.length > length ? `${text.slice(0, start)}…${text.slice(start + 1 - length)}` : text;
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
      const text = shortened(mark.text, 44);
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
function drawHistory(plot, lines, runs, [from, to], marks, isLog) {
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
    y: valueAxis(unit, low, high, margin, isLog),
  };
  const datasets = lines.flatMap(line => lineDatasets(line, to - from));
  const description = `The history of ${metric}. Arrow keys go from run to run; plus and minus zoom.`;
  return {visible, chart: newChart(plot, description, datasets, scales, [markers(marks)], {top: 22})};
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
function drawDistributions(plot, {metric, unit}, sides, isLog) {
  const all = sides.flatMap(side => [...side.values, side.value]).filter(Number.isFinite);
  const low = lowest(all),
    high = highest(all);
  const margin = 0.06 * (high - low) || 0.02 * Math.abs(high) || 1;
  const axis = valueAxis(unit, low, high, margin, isLog);
  const [there, back] = isLog ? [Math.log, Math.exp] : [Number, Number];
  const curve = values => density(values.map(there), there(axis.min), there(axis.max)).map(({x, y}) => ({x: back(x), y}));
  const hasCurves = sides.some(side => side.values.length >= 10);
  const datasets = sides.flatMap(({values}, number) => {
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
        data: values.length >= 10 ? curve(values) : [],
        borderColor: solid,
        borderWidth: 1.5,
        backgroundColor: faded(solid, 0.16),
        fill: "origin",
      },
    ];
  });
  const marks = sides.map((side, number) => ({
    x: side.value,
    colour: seriesColour(number),
    text: `${side.name} ${formatValue(side.value, unit)}`,
  }));
  const scales = {x: axis, y: {display: false, min: -0.06 - 0.22 * sides.length, max: hasCurves ? 1.05 : 0}};
  const description = `The values of ${metric}: ${marks.map(mark => mark.text).join(", ")}`;
  const chart = newChart(plot, description, datasets, scales, [markers(marks)], {top: 22});
  const visible = sides.flatMap((_, number) => datasets[2 * number].data);
  followPointer(plot, {chart, visible}, ({x}) => [formatValue(x, unit)]);
}

function drawCurves(plot, {axis, curves, family: [{metric, unit}]}, isLog) {
  const visible = curves.flatMap(curve => curve.points);
  const [xs, ys] = ["x", "y"].map(key => visible.map(point => point[key]));
  const datasets = curves.map(({points, number}) => ({
    data: points,
    borderColor: seriesColour(number),
    backgroundColor: seriesColour(number),
    borderWidth: 1.5,
    pointRadius: 3,
  }));
  const around = (own, values, isOwnLog) =>
    valueAxis(own, lowest(values), highest(values), 0.05 * (highest(values) - lowest(values)) || 1, isOwnLog);
  const scales = {
    x: {...around("", xs, isLog && lowest(xs) > 0), title: {display: true, text: axis}},
    y: around(unit, ys, isLog),
  };
  const chart = newChart(plot, `${metric} against ${axis}`, datasets, scales, [], {top: 8});
  followPointer(plot, {chart, visible}, ({series}) => [
    element(".name", valueWithSpread(series, series.values.length - 1)),
    element(".faint", series.benchmark),
  ]);
}

// A bar is {name, value, text, isChosen}, with its words above it.
function drawBars(plot, {metric, unit}, bars, isLog) {
  plot.style.height = `${38 * bars.length + 40}px`;
  const values = bars.map(bar => bar.value);
  const axis = valueAxis(unit, isLog ? lowest(values) / 2 : Math.min(0, ...values), Math.max(0, ...values), 0, isLog);
  const visible = bars.map((bar, y) => ({...bar, x: bar.value, y}));
  const datasets = visible.map(({x, y, isChosen}) => ({
    data: [isLog ? axis.min : 0, x].map(end => ({x: end, y})),
    borderColor: faded(seriesColour(0), isChosen ? 1 : 0.4),
    borderWidth: 10,
  }));
  const afterDatasetsDraw = ({ctx, chartArea, scales}) => {
    ctx.save();
    ctx.font = `13px ${Chart.defaults.font.family}`;
    ctx.fillStyle = colour("text");
    for (const {name, text, y} of visible) {
      const base = scales.y.getPixelForValue(y) - 10,
        width = ctx.measureText(text).width,
        room = chartArea.width - width - 12;
      ctx.fillText(shortened(name, Math.floor(room / 6.5)), chartArea.left, base, room);
      ctx.fillText(text, chartArea.right - width, base);
    }
    ctx.restore();
  };
  const scales = {x: axis, y: {display: false, reverse: true, min: -0.7, max: bars.length - 0.6}};
  const chart = newChart(plot, `A ranking by ${metric}`, datasets, scales, [{id: "names", afterDatasetsDraw}], {});
  followPointer(plot, {chart, visible, weight: 100}, ({name, text}) => [element(".name", text), element("", name)]);
}
