// A benchmark's page: one metric on every machine, its changes and runs, and the other metrics.

// The machines share one axis. Their runs of one commit share a place on it, and `runs` has the first run of each place.
function placeLines(seriesList) {
  const lines = seriesList.map((series, number) => ({
    series,
    number,
    points: Array.from(series.runs, (run, index) => ({run, y: series.values[index], index, number})),
  }));
  const runs = [],
    lastPlaces = lines.map(() => -1);
  let commit = 0,
    commitStart = 0;
  for (const point of lines.flatMap(line => line.points).sort((a, b) => a.run - b.run)) {
    if (!commit || runColumns.commit[point.run] !== commit) commitStart = runs.length;
    commit = runColumns.commit[point.run];
    point.x = lastPlaces[point.number] = Math.max(commitStart, lastPlaces[point.number] + 1);
    runs[point.x] ??= point.run;
  }
  return {runs, lines};
}

const machineCount = seriesList => new Set(seriesList.map(series => series.machine)).size;

// Where a machine joins later than the others, and where one's kernel, CPU or settings change.
function machineChanges(lines) {
  return lines.flatMap(({series, points}) => {
    const joins = !series.line && machineCount(lines.map(line => line.series)) > 1 && points[0].x >= lines.length;
    const setupAt = index => runColumns.setup[series.runs[index]];
    const textAt = index => report.machineChanges[`${setupAt(index - 1)} ${setupAt(index)}`];
    return [
      {x: points[0].x, text: joins && `machine: ${series.machine}`},
      ...points.slice(1).map(({x, index}) => ({x, text: textAt(index)})),
    ].filter(mark => mark.text);
  });
}

function historyMarks(lines, visibleLines) {
  const changes = visibleLines.flatMap(({series, points}) =>
    series.changes.map(change => ({change, x: points[change.index].x})),
  );
  return [
    ...changes
      .sort((a, b) => a.change.rank - b.change.rank)
      .map(({change, x}) => ({x, text: change.text, colour: colour(change.verdict)})),
    ...machineChanges(lines).map(mark => ({...mark, colour: colour("faint"), atFoot: true})),
  ];
}

function valueWithSpread(series, index) {
  const share = spreadAt(series, index) / Math.abs(series.values[index]);
  return [
    formatValue(series.values[index], series.unit),
    share > 0 && element("span.faint", ` ± ${(100 * share).toFixed(1)}%`),
  ];
}

function describePoint({line: {series}, index}) {
  const run = runAt(series.runs[index]);
  const change = series.changes.find(other => other.index === index);
  return [
    element(".name", valueWithSpread(series, index), " ", change && changeBadge(change)),
    element("", element("code", joined(run.shortCommit, run.branch))),
    element(".faint", joined(`run ${run.id}`, run.label)),
    element(".faint", formatTime(run.time)),
    element(".faint", series.where),
    element(".changed", joined(...caveatsOf(series.benchmark, new Set([series.runs[index]])).map(({kind}) => kind))),
  ];
}

// A figure that also has zoom(from, to). The address names the ends by the runs' ids, which later reports keep.
function historyFigure({runs, lines}) {
  const {benchmark, metric} = lines[0].series;
  const last = runs.length - 1;
  const placeOf = key =>
    lines.flatMap(line => line.points).find(({run}) => String(runColumns.id[run]) === address().get(key))?.x;
  const within = (from, to) => [Math.max(0, Math.min(from, last - 1)), Math.min(last, Math.max(to, from + 1, 1))];
  const around = placeOf("around");
  let range = around >= 0 ? within(around - 30, around + 30) : within(placeOf("from") ?? 0, placeOf("to") ?? last);
  const hidden = new Set(lines.filter(line => address().getAll("hide").includes(line.series.where)));
  if (hidden.size === lines.length) hidden.clear();
  const zoom = (from, to) => {
    range = within(from, to);
    const [first, end] = range.map(x => runColumns.id[runs[x]]);
    remember({around: null, from: range[0] > 0 && first, to: range[1] < last && end});
    made.draw();
  };
  const toggle = line => {
    if (!hidden.delete(line) && hidden.size < lines.length - 1) hidden.add(line);
    remember({hide: [...hidden].map(other => other.series.where)});
    made.draw();
  };
  const starts = [0, ...[200, 50].filter(n => n < last).map(n => last + 1 - n)];
  const choices = starts.map(from =>
    element("button", {onclick: () => zoom(from, last)}, from ? `Last ${last + 1 - from}` : "All"),
  );
  const toggles = lines.map(line =>
    element("button", {onclick: () => toggle(line)}, dot(line.number), line.series.where),
  );
  const draw = (plot, isLog) => {
    const shown = lines.filter(line => !hidden.has(line));
    choices.forEach((choice, i) => choice.setAttribute("aria-pressed", range[0] === starts[i] && range[1] === last));
    toggles.forEach((button, i) => button.setAttribute("aria-pressed", !hidden.has(lines[i])));
    followPointer(plot, drawHistory(plot, shown, runs, range, historyMarks(lines, shown), isLog), describePoint, zoom);
    return shown.map(({number, series}) => ({number, text: `${benchmark} on ${series.where}`}));
  };
  const hasBand = lines.some(({series}) => series.spreads.some(spread => spread > 1));
  const made = figure({
    key: "history",
    title: metric,
    note: directionNote(lines[0].series),
    values: lines.flatMap(line => [...line.series.values]),
    controls: element(".choices", choices),
    foot: [
      element(".legend", toggles),
      element(".faint", `The median of each run${hasBand ? ", in a band of one standard deviation" : ""}. Drag to zoom.`),
    ],
    draw,
  });
  return {...made, zoom};
}

function metricTile(seriesList) {
  const series = newestOf(seriesList);
  return element(
    "a.card.padded",
    {href: seriesLink(series)},
    element(
      ".toolbar",
      element("", series.metric),
      element(".faint", formatValue(series.values.at(-1), series.unit)),
    ),
    sparkline(series),
  );
}

function runRow({series, index}) {
  const run = runAt(series.runs[index]);
  return element(
    ".row",
    element(".faint", run.id),
    element(".full", formatTime(run.time)),
    element("code", {title: run.commit}, run.shortCommit),
    element(".full", joined(run.label, run.branch)),
    element(".full.faint", series.where),
    element(".right", valueWithSpread(series, index)),
  );
}

function showBenchmark(main, name, metricTitle) {
  const metrics = groupBy(benchmarks.get(name), series => series.title);
  const seriesList = metrics.get(metricTitle) ?? [...metrics.values()][0];
  const placed = placeLines(seriesList);
  const newest = newestFigures(seriesList);
  const timeline = (placed.runs.length > 1 || !newest.length) && historyFigure(placed);
  const figures = [timeline, ...newest].filter(Boolean);
  const standing = standings.get(name);
  const runs = new Set([standing.run, ...seriesList.flatMap(series => [...series.runs])]);
  const caveats = [...groupBy(caveatsOf(name, runs), ({kind, message}) => kind + message).values()].map(same => ({
    ...same[0],
    note: `run ${runAt(same[0].run).id}${same.length > 1 ? " and earlier ones" : ""}`,
  }));
  const zoomingRow = change => {
    const {x} = placed.lines[seriesList.indexOf(change.series)].points[change.index];
    const onclick = () => {
      if (timeline) timeline.zoom(x - 30, x + 30);
      scrollTo({top: 0, behavior: "smooth"});
    };
    const kind = change.kind === "step" ? "Step" : "Newest run out of line";
    const row = changeRow(change, "button", {onclick}, kind, machineNote(change.series));
    const listed = change.drawnIn && `on the overview under ${placeText(change.event.anchor)}`;
    return element(".change", element(".event-heading", changePlace(change, listed)), row);
  };
  const changes = seriesList.flatMap(series => series.changes).sort((a, b) => b.run - a.run);
  const points = placed.lines
    .flatMap(({series, points}) => points.map(point => ({...point, series})))
    .sort((a, b) => b.run - a.run);
  const others = [...metrics.values()].filter(list => list !== seriesList);
  const quiet = seriesList.some(series => series.judged) ? "None found." : "Too few runs to tell.";
  const heading = element(
    ".row.heading",
    ["Run", "Measured", "Commit", "Label and branch", "Machine"].map(title => element("", title)),
    element(".right", "Median"),
  );
  main.append(
    element(
      "",
      backLink(),
      element("h1", name),
      element(
        "p.lead",
        joined(
          counted(points.length, "run"),
          machineCount(seriesList) > 1 && counted(machineCount(seriesList), "machine"),
        ),
      ),
      standing.run !== undefined && element("p.trouble", troubleBadge(standing), " ", troubleText(standing)),
      figures[0].card,
      caveats.length > 0 && section("Caveats", "newest first", rowList("caveats", caveats, caveatRow, 4)),
      section(
        "Changes",
        changes.length > 1 && "newest first",
        changes.length ? rowList("changes", changes, zoomingRow, 10) : element(".card.empty", quiet),
      ),
      figures.slice(1).map(({card}) => card),
      profileSection(name),
      others.length > 0 && section("Other metrics", "", element(".tiles", others.map(metricTile))),
      section("Runs", "newest first", rowList("runs", points, runRow, 8, heading)),
    ),
  );
  for (const {draw} of figures) draw();
}
