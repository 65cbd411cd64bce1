// The first page: what failed and what changed, then the comparisons and every benchmark.

function headline() {
  const count = kind => [...standings.values()].filter(standing => standing.kind === kind).length;
  const parts = [
    ["failed", "worse", "failed"],
    ["worse", "worse", "got worse"],
    ["better", "better", "got better"],
    ["changed", "changed", "changed"],
    ["vanished", "changed", "went missing"],
  ].filter(([kind]) => count(kind));
  if (parts.length) {
    return parts.flatMap(([kind, style, words], i) => [
      i > 0 && ", ",
      `${i ? count(kind) : counted(count(kind), "benchmark")} `,
      element(`span.${style}`, words),
    ]);
  }
  if (!report.series.length) return "No results yet";
  if (count("outOfLine") || count("reverted")) return "No lasting change";
  return count("steady") ? "Nothing changed" : "Too little history to look for changes";
}

function extent() {
  if (!report.series.length) return "";
  const runs = sorted(new Set(report.series.flatMap(series => [...series.runs])));
  const dates = new Set([runs[0], runs.at(-1)].map(number => formatDate(runAt(number).date)));
  return joined(
    counted(benchmarks.size, "benchmark"),
    counted(runs.length, "run"),
    machines.length > 1 ? counted(machines.length, "machine") : machines[0],
    [...dates].join(" to "),
  );
}

function troubleText({kind, run, machine, interrupted}) {
  const {id, shortCommit} = runAt(run);
  const what = kind !== "failed" ? "Not measured" : interrupted ? "Interrupted" : "Failed";
  return joined(`${what} in run ${id}`, shortCommit, machineName(machine));
}

const troubleBadge = ({kind}) => (kind === "failed" ? badge("worse", "failed") : badge("changed", "missing"));

function troubleRow(standing) {
  const {benchmark, run} = standing;
  const reason = report.caveats.find(caveat => caveat.run === run && caveat.benchmark === benchmark);
  return element(
    benchmarks.has(benchmark) ? "a.row" : ".row",
    benchmarks.has(benchmark) && {href: link({benchmark})},
    element("", troubleBadge(standing)),
    named(benchmark, joined(troubleText(standing), reason?.message)),
  );
}

const troubleSection = (title, list) => list.length > 0 && section(title, "", rowList("troubles", list, troubleRow, 5));

function eventCard({anchor, changes, looksLikeMachine, together, measured, machineChange}) {
  const row = change => {
    const {series} = change;
    return changeRow(change, "a", {href: seriesLink(series)}, series.benchmark, series.metric);
  };
  const heading = element(
    ".event-heading",
    changePlace(anchor, machineNote(anchor.series)),
    looksLikeMachine &&
      element(
        ".changed",
        `${together} of ${measured} benchmarks moved together, which looks like a change of machine.`,
        machineChange && ` ${machineChange}`,
      ),
  );
  return rowList("changes", changes, row, 5, heading);
}

function eventSection(title, note, events, first) {
  return events.length > 0 && section(title, note, growingList(element(".events"), events, eventCard, first));
}

function standingBadge({kind, change}) {
  if (change?.fate === "lasting") return changeBadge(change);
  if (kind === "failed" || kind === "vanished") return troubleBadge({kind});
  if (kind === "outOfLine") return element("span.faint", `newest run ${change.text}`);
  return element("span.faint", {unjudged: "too few runs", steady: "steady", reverted: "changed back"}[kind]);
}

// A benchmark is shown by the series that its standing rests on, or else by its first metric where that is newest.
function benchmarkRow(group) {
  const standing = standings.get(group[0].benchmark);
  const series = standing.change?.series ?? newestOf(group.filter(other => other.title === group[0].title));
  const otherMetrics = new Set(group.map(other => other.title)).size - 1;
  const caveats = caveatsOf(series.benchmark, new Set([series.runs.at(-1)]));
  const note = joined(
    series.metric + (otherMetrics ? ` and ${otherMetrics} more` : ""),
    machineNote(series),
    counted(series.runs.length, "run"),
    caveats.length > 0 && counted(caveats.length, "caveat"),
  );
  return element(
    "a.row",
    {href: seriesLink(series)},
    named(series.benchmark, note),
    element(".full", sparkline(series)),
    element(".right", formatValue(series.values.at(-1), series.unit)),
    element(".right.standing", standingBadge(standing)),
  );
}

function measuredRow({series, index}) {
  const run = runAt(series.runs[index]);
  const change = series.changes.find(other => other.index === index);
  return element(
    "a.row",
    {href: seriesLink(series, {around: run.id})},
    named(series.benchmark, joined(series.metric, machineNote(series), run.shortCommit, `run ${run.id}`)),
    element(".full", sparkline(series)),
    element(".right", formatValue(series.values[index], series.unit)),
    element(".right", change ? changeBadge(change) : element("span.faint", series.judged && "no change found")),
  );
}

function comparisonRow(comparison) {
  return element(
    "a.row",
    {href: link({comparison: comparison.id})},
    element("", badge(comparison.verdict, comparison.verdict)),
    named(comparison.summary, `A: ${sideName(comparison, 0)} · ${comparison.letter}: ${sideName(comparison, 1)}`),
    twoLines(
      ".right.full",
      formatTime(comparison.time),
      comparison.caveats.length ? counted(comparison.caveats.length, "caveat") : "",
    ),
  );
}

function showOverview(main, query) {
  const {seriesList, troubles, events, measured, comparisons} = searchResults(query);
  const newest = events.filter(({anchor}) => anchor.kind === "latest");
  const steps = events.filter(({anchor}) => anchor.kind === "step");
  const lasts = event => event.changes.some(change => change.fate === "lasting");
  const groups = [...groupBy(seriesList, series => series.benchmark).values()];
  const figures = query ? [] : firstFigures();
  const heading = element(
    ".row.heading",
    element("", "Benchmark"),
    element("", "History"),
    element(".right", "Newest"),
    element(".right", "Standing"),
  );
  const isEmpty = [groups, troubles, events, measured, comparisons].every(list => !list.length);
  main.append(
    element(
      "",
      element("h1", query ? `${isEmpty ? "Nothing matches" : "Matches for"} “${query}”` : headline()),
      element("p.lead", extent()),
      troubleSection("The newest run failed", troubles.filter(({kind}) => kind === "failed")),
      eventSection("What changed", "biggest first", steps.filter(lasts), 6),
      eventSection("Newest run out of line", "more runs will tell whether it lasts", newest, 3),
      troubleSection("No longer measured", troubles.filter(({kind}) => kind !== "failed")),
      eventSection("Changed, and changed back", "", steps.filter(event => !lasts(event)), 2),
      measured.length > 0 && section("Measured at this commit", "", rowList("measured", measured, measuredRow, 20)),
      figures.map(({card}) => card),
      comparisons.length > 0 &&
        section(
          "Comparisons",
          report.hasOlderComparisons ? "newest first; older ones are left out" : "newest first",
          rowList("comparisons", comparisons, comparisonRow, 5),
        ),
      groups.length > 0 && section("Benchmarks", "", rowList("benchmarks", groups, benchmarkRow, 200, heading)),
    ),
  );
  for (const {draw} of figures) draw();
}
