// Small pieces of page. Users' text only ever becomes a text node or an attribute's value, never markup.

// element("a.row.cut", {href}, ...children); children that are null or false are left out.
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const isSvg = ["svg", "path", "rect"].includes(tag);
  const node = isSvg
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag || "div");
  node.classList.add(...classes);
  for (const child of children.flat()) {
    if (child?.constructor === Object) {
      for (const [name, value] of Object.entries(child)) {
        if (name.startsWith("on")) node[name] = value;
        else node.setAttribute(name, value);
      }
    } else if (child || child === 0) {
      node.append(child);
    }
  }
  return node;
}

const backLink = () => element("a.back", {href: "#"}, "← Overview");
const badge = (verdict, text) => element(`span.badge.${verdict}`, {title: verdict}, text);
const changeBadge = change => badge(change.verdict, `${change.after > change.before ? "▲" : "▼"} ${change.text}`);
const dot = number => element("span.dot", {style: `background: ${seriesColour(number)}`});
const machineNote = series => (machines.length > 1 ? series.where : series.line);

function twoLines(selector, first, second) {
  return element(selector, element("", first), element(".faint", second));
}

function named(name, note) {
  const lines = twoLines("", name, note);
  lines.firstChild.classList.add("name");
  return lines;
}

const section = (title, note, ...content) =>
  element("section", element("h2", title, element("small", note)), ...content);

// Shows the first items at once, and more of them on request.
function growingList(list, items, nodeOf, first) {
  const extend = (from, to) => {
    const nodes = items.slice(from, to).map(nodeOf);
    list.append(...nodes);
    if (from) nodes[0].focus();
    if (to >= items.length) return;
    const onclick = () => {
      more.remove();
      extend(to, to + 500);
    };
    const more = element("button.more", {onclick}, `Show ${Math.min(500, items.length - to)} more`);
    list.append(more);
  };
  extend(0, first);
  return list;
}

const rowList = (kind, items, rowOf, first, heading) =>
  growingList(element(`.card.${kind}`, heading), items, rowOf, first);

const caveatRow = ({kind, message, note}) =>
  element(".row", twoLines("", element("code.changed", kind), note), element("", message));

const drawing = (selector, height, ...shapes) =>
  element(
    `svg.${selector}`,
    {viewBox: `0 0 100 ${height}`, preserveAspectRatio: "none", "aria-hidden": true},
    ...shapes,
  );

// Medians of runs [from, to), in about as many groups as that part of a sparkline has room for.
function thinned(values, from, to) {
  const step = Math.ceil(values.length / 100);
  const points = [];
  for (let i = from; i < to; i += step) points.push([i, median(values.subarray(i, Math.min(i + step, to)))]);
  return points;
}

// With a change, the level that it began is drawn in its colour.
function sparkline(series, change) {
  const {values} = series;
  const last = values.length - 1;
  const starts = [0, ...series.changes.map(other => other.index), values.length];
  const points = starts.slice(1).flatMap((end, i) => thinned(values, starts[i], end));
  if (points.at(-1)[0] < last) points.push([last, points.at(-1)[1]]);
  const heights = points.map(point => point[1]);
  const low = lowest(heights),
    high = highest(heights);
  const range = Math.max(high - low, 0.08 * Math.abs(high)) || 1;
  const place = ([i, value]) =>
    `${(last ? (100 * i) / last : 100).toFixed(1)} ${(15 - (26 * (value - (low + high) / 2)) / range).toFixed(1)}`;
  const line = (classes, some) => element(`path.${classes}`, {d: `M${some.map(place).join("L")}h0`});
  const at = some => points.findIndex(point => point[0] === some.index);
  if (!change) {
    const marks = series.changes.map(other => line(`mark.${other.verdict}`, [points[at(other)]]));
    return drawing("spark", 30, line(last ? "trace" : "mark.same", points), marks);
  }
  const next = series.changes[series.changes.indexOf(change) + 1];
  const level = points.slice(Math.max(0, at(change) - 1), next && at(next));
  return drawing(
    `spark.${change.verdict}`,
    30,
    line("before", points),
    line("after", level),
    line("mark", [points[at(change)]]),
  );
}

// Copies the range with whole hashes. Browsers have no clipboard for a page on plain HTTP, so it is selected too.
function commitRange({commits, previousCommit, run}) {
  const range = [...new Set([previousCommit, runAt(run).commit])].filter(Boolean).join("..");
  const code = element("code.range", {title: range}, commits);
  const onclick = async ({currentTarget}) => {
    getSelection().selectAllChildren(code);
    await navigator.clipboard?.writeText(range);
    currentTarget.textContent = navigator.clipboard ? "Copied" : "Selected";
  };
  return [code, element("button.copy", {onclick, "aria-label": `Copy ${commits}`}, "Copy")];
}

const marginText = ({margin}) => (margin ? ` ± ${margin}` : "");
const placeText = change => (change.commits || `run ${runAt(change.run).id}`) + marginText(change);
const levelsText = ({series, before, after}) =>
  [before, after].map(level => formatValue(level, series.unit)).join(" → ");

function changePlace(change, note) {
  const run = runAt(change.run);
  return element(
    ".place",
    change.commits && commitRange(change),
    element("span.faint", joined(`run ${run.id}${marginText(change)}`, run.label, formatDate(run.date), note)),
  );
}

function changeRow(change, selector, attributes, name, note) {
  return element(
    `${selector}.row`,
    attributes,
    element("", changeBadge(change)),
    named(name, note),
    element(".full", sparkline(change.series, change)),
    twoLines(".right.full.levels", levelsText(change), change.words),
  );
}
