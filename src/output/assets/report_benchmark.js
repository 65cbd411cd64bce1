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

// Where a machine joins later than the others, and where one's kernel, CPU or settings change.
function machineChanges(lines) {
  return lines.flatMap(({series, points}) => {
    const found = points[0].x >= lines.length ? [{x: points[0].x, text: `machine: ${series.machine}`}] : [];
    let earlier = "";
    for (const {x, index} of points) {
      const setup = report.texts[runColumns.setup[series.runs[index]] - 1];
      if (setup && earlier && setup !== earlier) {
        const facts = setup.split("\n").filter(fact => !earlier.split("\n").includes(fact));
        if (facts.length) found.push({x, text: facts.join(", ")});
      }
      earlier = setup ?? earlier;
    }
    return found;
  });
}

function historyMarks(lines, visibleLines) {
  const changes = visibleLines.flatMap(({series, points}) =>
    series.changes.map(change => ({change, x: points[change.index].x})),
  );
  return [
    ...changes
      .sort((a, b) => b.change.size - a.change.size)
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
    element(".faint", series.machine),
  ];
}

// Returns the card, draw() for once it is on the page, and zoom(from, to).
function historyFigure({runs, lines}) {
  const {metric, direction} = lines[0].series;
  const last = runs.length - 1,
    hidden = new Set();
  const plot = element(".plot"),
    choices = element(".choices"),
    legend = element(".legend");
  let range = [0, last];
  const zoom = (from, to) => {
    range = [Math.max(0, Math.min(from, last - 1)), Math.min(last, Math.max(to, from + 1, 1))];
    draw();
  };
  const choice = (text, from) =>
    element("button", {"aria-pressed": range[0] === from && range[1] === last, onclick: () => zoom(from, last)}, text);
  const toggle = line => {
    if (!hidden.delete(line) && hidden.size < lines.length - 1) hidden.add(line);
    draw();
  };
  const draw = () => {
    const shown = lines.filter(line => !hidden.has(line));
    choices.replaceChildren(
      choice("All", 0),
      ...[200, 50].filter(n => n < last).map(n => choice(`Last ${n}`, last + 1 - n)),
    );
    legend.replaceChildren(
      ...lines.map(line =>
        element(
          "button",
          {"aria-pressed": !hidden.has(line), onclick: () => toggle(line)},
          dot(line.number),
          line.series.machine,
        ),
      ),
    );
    followPointer(plot, drawHistory(plot, shown, runs, range, historyMarks(lines, shown)), describePoint, zoom);
  };
  const hasBand = lines.some(({series}) => series.spreads.some(spread => spread > 1));
  const card = element(
    ".card.padded.figure",
    element(
      ".toolbar",
      element(
        "",
        element("span.name", metric),
        direction !== "none" && element("span.faint", `${direction} is better`),
      ),
      choices,
    ),
    plot,
    element(
      ".toolbar",
      legend,
      element(
        ".faint",
        `The median of each run${hasBand ? ", in a band of one standard deviation" : ""}. Drag to zoom.`,
      ),
    ),
  );
  return {card, draw, zoom};
}

function metricTile(seriesList) {
  const series = seriesList.reduce((a, b) => (b.runs.at(-1) > a.runs.at(-1) ? b : a));
  return element(
    "a.card.padded",
    {href: seriesLink(series)},
    element(
      ".toolbar",
      element(".cut", {title: series.metric}, series.metric),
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
    element(".wide.cut", formatTime(run.time)),
    element("code.cut", {title: run.commit}, run.shortCommit),
    element(".wide.cut", joined(run.label, run.branch)),
    element(".wide.cut.faint", series.machine),
    element(".right", valueWithSpread(series, index)),
  );
}

function showBenchmark(main, name, metricTitle) {
  const metrics = groupBy(benchmarks.get(name), series => series.title);
  const seriesList = metrics.get(metricTitle) ?? [...metrics.values()][0];
  const placed = placeLines(seriesList);
  const figure = historyFigure(placed);
  const zoomingRow = change => {
    const {x} = placed.lines[seriesList.indexOf(change.series)].points[change.index];
    const onclick = () => {
      figure.zoom(x - 30, x + 30);
      scrollTo({top: 0, behavior: "smooth"});
    };
    return changeRow(
      change,
      "button",
      {onclick},
      change.kind === "step" ? "Step" : "Newest run out of line",
      machineNote(change.series),
    );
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
        joined(counted(points.length, "run"), seriesList.length > 1 && counted(seriesList.length, "machine")),
      ),
      figure.card,
      profileSection(name),
      section(
        "Changes",
        changes.length > 1 && "newest first",
        changes.length ? rowList("changes", changes, zoomingRow, 10) : element(".card.empty", quiet),
      ),
      others.length > 0 && section("Other metrics", "", element(".tiles", others.map(metricTile))),
      section("Runs", "newest first", rowList("runs", points, runRow, 8, heading)),
    ),
  );
  figure.draw();
}
