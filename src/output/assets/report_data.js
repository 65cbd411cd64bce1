// The data that output/report.c wrote, unpacked, and numbers and dates as text.

const report = JSON.parse(document.getElementById("data").textContent);

function runningSums(differences, scale = 1) {
  const sums = new Float64Array(differences.length);
  for (let i = 0, sum = 0; i < sums.length; i++) sums[i] = (sum += differences[i]) * scale;
  return sums;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

const runColumns = Object.fromEntries(Object.entries(report.runs).map(([key, column]) => [key, runningSums(column)]));

// Runs are numbered in commit order.
function runAt(number) {
  const text = key => report.texts[runColumns[key][number] - 1] ?? "";
  const commit = text("commit");
  return {
    id: runColumns.id[number],
    time: runColumns.time[number],
    date: runColumns.commitTime[number] || runColumns.time[number],
    commit,
    shortCommit: shortHash(commit) + (commit && runColumns.dirty[number] ? "+" : ""),
    label: text("label"),
    branch: text("branch"),
  };
}

const machineName = name => (name === "unknown" ? "unknown machine" : name);

for (const series of report.series) {
  series.runs = runningSums(series.runs);
  series.values = runningSums(series.values, series.quantum);
  series.title = `${series.metric} ${series.unit}`.trim();
  series.machine = machineName(series.machine);
  series.where = series.line ? `${series.machine} (${series.line})` : series.machine;
  series.changes = [];
  if (series.newest) series.newest.values = runningSums(series.newest.values, series.newest.quantum);
}
// The changes come biggest first, and a series has its own in order.
for (const [rank, change] of report.changes.entries()) {
  const series = report.series[change.series];
  series.changes.push(Object.assign(change, {series, rank, index: series.runs.indexOf(change.run)}));
}
for (const series of report.series) series.changes.sort((a, b) => a.index - b.index);
for (const event of report.events) {
  event.anchor = report.changes[event.anchor];
  event.changes = event.changes.map(number => report.changes[number]);
  for (const change of event.changes) change.event = event;
}
for (const side of report.comparisons.flatMap(comparison => comparison.results).flatMap(result => result.sides))
  side.values = runningSums(side.values, side.quantum);

const benchmarks = groupBy(report.series, series => series.benchmark);
const machines = [...new Set(report.series.map(series => series.machine))];

for (const {move} of report.standings) if (move) move.series = report.series[move.series];
const standings = new Map(report.standings.map(standing => [standing.benchmark, standing]));
// The main line speaks for a benchmark, if it has one.
function newestOf(seriesList) {
  const order = (a, b) => a.current - b.current || !a.line - !b.line || a.runs.at(-1) - b.runs.at(-1);
  return seriesList.reduce((a, b) => (order(b, a) > 0 ? b : a));
}

const caveatsByBenchmark = groupBy(report.caveats, caveat => caveat.benchmark);

// Those of a set of runs that are about the benchmark or about the whole run, newest first.
function caveatsOf(benchmark, runs) {
  return [benchmark, null]
    .flatMap(key => caveatsByBenchmark.get(key) ?? [])
    .filter(caveat => runs.has(caveat.run))
    .sort((a, b) => b.run - a.run);
}

// The standard deviation inside a run, or NaN.
function spreadAt(series, index) {
  return series.spreads[index] ? (Math.abs(series.values[index]) * (series.spreads[index] - 1)) / 1000 : NaN;
}

function quantile(sorted, fraction) {
  const place = fraction * (sorted.length - 1);
  const below = sorted[Math.floor(place)];
  return below + (sorted[Math.ceil(place)] - below) * (place % 1);
}

const sorted = values => Float64Array.from(values).sort();
const median = values => quantile(sorted(values), 0.5);
const lowest = values => values.reduce((a, b) => Math.min(a, b), Infinity);
const highest = values => values.reduce((a, b) => Math.max(a, b), -Infinity);

function shortHash(commit) {
  return /^[0-9a-f]{13,}$/.test(commit) ? commit.slice(0, 8) : commit;
}

// The prefix suits `like`, so that the labels of an axis share one. Those drop their trailing zeros.
function formatValue(value, unit, like) {
  if (!Number.isFinite(value)) return "–";
  const size = Math.abs(like ?? value);
  const least = ["s", "J", "W"].includes(unit) ? -4 : 0;
  const most = unit === "s" || unit === "%" || (!unit && size < 1e5) ? 0 : 5;
  const power = size ? Math.max(least, Math.min(most, Math.floor(Math.log10(size * 1.00005) / 3))) : 0;
  const prefix = ["p", "n", "µ", "m", "", "k", "M", "G", "T", "P"][power + 4];
  const scaled = value / 1000 ** power;
  const isPlain = like !== undefined || Math.abs(scaled) >= 1000 || !scaled || (!unit && !power);
  const digits = isPlain ? String(Number(scaled.toPrecision(like === undefined ? 5 : 7))) : scaled.toPrecision(4);
  const gap = prefix && unit.length > 1 && !["B/s", "Hz"].includes(unit) ? " " : "";
  return `${digits} ${prefix}${gap}${unit}`.trim();
}

function dateFormatter(options) {
  const format = new Intl.DateTimeFormat("en-GB", options);
  return seconds => (Math.abs(seconds) < 8e12 ? format.format(seconds * 1000) : "");
}

const formatDate = dateFormatter({dateStyle: "medium"});
const formatTime = dateFormatter({
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
});
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const joined = (...parts) => parts.filter(Boolean).join(" · ");
