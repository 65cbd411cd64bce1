// What can be drawn without a history: a run's distribution, the curve of a scan, and benchmarks side by side.

const MOST_BARS = 25;
const newestValue = series => series.values.at(-1);
const directionNote = ({direction}) => direction !== "none" && `${direction} is better`;

function distributionFigure(seriesList) {
  const shown = seriesList.filter(series => series.newest);
  if (!shown.length) return null;
  const sides = shown.map(series => ({values: series.newest.values, value: newestValue(series), name: "median"}));
  const legend = shown.map((series, number) => ({
    number,
    text: joined(`run ${runAt(series.runs.at(-1)).id}`, machineNote(series), counted(series.newest.n, "value")),
  }));
  return figure({
    key: "distribution",
    title: shown[0].benchmark,
    note: `${shown[0].metric} in the newest run`,
    values: sides.flatMap(side => [...side.values]),
    foot: legendOf(legend),
    draw: (plot, isLog) => {
      drawDistributions(plot, shown[0], sides, isLog);
      return legend;
    },
  });
}

// A parameter as a number, which may be a size such as 4K or 1MiB; else NaN.
function magnitude(text) {
  const [, digits, prefix, binary] = text.match(/^([\d.]+)(?:([kmgt])(i)?b?|b)$/i) ?? [text, text];
  if (!digits.trim() || prefix === "m" && !/b$/i.test(text)) return NaN;
  return Number(digits) * (binary ? 1024 : 1000) ** (prefix ? 1 + "kmgt".indexOf(prefix.toLowerCase()) : 0);
}

const isNumeric = text => Number.isFinite(magnitude(text));

// The name with the last place where the parameter's value stands as a whole given to `mark`.
function withMark(name, value, mark) {
  const literal = value.replace(/[^\w]/g, "\\$&");
  return name.replace(new RegExp(`(.*)(?<!\\d\\.?)${literal}(?!\\.?\\d)`), (_, start) => start + mark);
}

// Series whose names differ only in their parameters, of one metric on one machine.
function familyKey(series) {
  const words = Object.values(series.parameters).filter(value => Number.isNaN(Number(value)));
  const stem = words.reduce((name, word) => name.replaceAll(word, ""), series.benchmark).replace(/[\d.]+/g, "");
  return JSON.stringify([stem, series.title, series.where, Object.keys(series.parameters)]);
}

// The numeric parameter with the most values is the axis, and the others tell the curves apart.
function scanOf(family) {
  const distinct = key => new Set(family.map(series => series.parameters[key])).size;
  const keys = Object.keys(family[0].parameters).filter(key => distinct(key) > 1);
  const [axis] = keys
    .filter(key => family.every(series => isNumeric(series.parameters[key])))
    .sort((a, b) => distinct(b) - distinct(a));
  if (axis === undefined) return null;
  const x = series => magnitude(series.parameters[axis]);
  const others = series => keys.filter(key => key !== axis).map(key => `${key}=${series.parameters[key]}`);
  const pattern = series => withMark(series.benchmark, series.parameters[axis], `{${axis}}`);
  const curves = [...groupBy(family, series => others(series).join(", "))]
    .flatMap(([text, list]) => (new Set(list.map(x)).size < list.length ? [...groupBy(list, pattern)] : [[text, list]]))
    .map(([text, list], number) => ({
      number,
      text,
      points: list.map(series => ({x: x(series), y: newestValue(series), series})).sort((a, b) => a.x - b.x),
    }));
  return {axis, family, curves, name: curves.length > 1 ? "" : pattern(family[0])};
}

const scans = [...groupBy(report.series.filter(series => series.parameters), familyKey).values()]
  .map(scanOf)
  .filter(Boolean);

function scanFigure(scan, number) {
  const [first] = scan.family,
    legend = scan.curves.filter(curve => curve.text);
  return figure({
    key: `scan-${number}`,
    title: `${first.metric} against ${scan.axis}`,
    note: joined(scan.name, machineNote(first), "newest runs"),
    values: scan.family.map(newestValue),
    foot: legend.length > 0 && legendOf(legend),
    draw: (plot, isLog) => {
      drawCurves(plot, scan, isLog);
      return legend;
    },
  });
}

// An order of medians, which claims no difference. With `chosen`, its neighbours are shown.
function rankingFigure(peers, number, chosen) {
  if (peers.length < 2) return null;
  const sign = peers[0].direction === "higher" ? -1 : 1;
  const ordered = [...peers].sort((a, b) => sign * (newestValue(a) - newestValue(b)));
  const from = Math.max(0, Math.min(ordered.indexOf(chosen) - (MOST_BARS >> 1), ordered.length - MOST_BARS));
  const bars = ordered.slice(from, from + MOST_BARS).map(series => ({
    name: series.benchmark,
    value: newestValue(series),
    text: formatValue(newestValue(series), series.unit),
    isChosen: !chosen || series === chosen,
  }));
  const part = bars.length < peers.length && `${from + 1} to ${from + bars.length} of ${peers.length}`;
  return figure({
    key: `ranking-${number}`,
    title: `Ranked by ${peers[0].metric}`,
    note: joined(directionNote(peers[0]), machineNote(peers[0]), part),
    values: bars.map(bar => bar.value),
    foot: element(".faint", "The newest medians in order. Only a comparison tells whether a gap is real."),
    draw: (plot, isLog) => drawBars(plot, peers[0], bars, isLog),
  });
}

const peerGroups = [
  ...groupBy(
    report.series.filter(series => series.primary),
    series => JSON.stringify([series.title, series.where]),
  ).values(),
];

function newestFigures(seriesList) {
  const isOwn = series => seriesList.includes(series);
  const isYoung = !seriesList.some(series => series.judged);
  return [
    distributionFigure(seriesList),
    ...scans.map((scan, number) => scan.family.some(isOwn) && scanFigure(scan, number)),
    ...peerGroups.map((peers, i) => isYoung && peers.some(isOwn) && rankingFigure(peers, i, peers.find(isOwn))),
  ].filter(Boolean);
}

// Each is drawn once it is on the page.
function figureList(figures, first) {
  const cardOf = ({card, draw}) => {
    queueMicrotask(draw);
    return card;
  };
  return growingList(element(""), figures.filter(Boolean), cardOf, first);
}

// For the overview of a file that has no history yet.
function firstFigures() {
  if (report.series.some(series => series.judged)) return [];
  const isAlone = peerGroups.length === 1 && peerGroups[0].length === 1;
  return [
    scans.map((scan, number) => scan.family[0].primary && scanFigure(scan, number)),
    peerGroups.map((peers, number) => rankingFigure(peers, number)),
    [isAlone && distributionFigure(peerGroups[0])],
  ].map(figures => figureList(figures, 4));
}
