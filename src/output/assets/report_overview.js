// The first page: what changed, then every benchmark, then the comparisons.

function isSameCause(a, b) {
  if (a.series === b.series || a.kind !== b.kind || a.verdict !== b.verdict) return false;
  if (a.series.machine === b.series.machine) return a.earliestRun <= b.latestRun && b.earliestRun <= a.latestRun;
  return a.commits !== "" && a.commits === b.commits;
}

// One cause usually moves several metrics on several machines. They share a row, which a benchmark's first series leads.
function changeEvents(seriesList) {
  const events = [];
  for (const group of groupBy(seriesList, series => series.benchmark).values()) {
    let own = [];
    for (const change of group.flatMap(series => series.changes)) {
      const [first, ...linked] = own.filter(event => event.some(other => isSameCause(other, change)));
      if (first) first.push(...linked.flat(), change);
      else own.push([change]);
      own = own.filter(event => !linked.includes(event));
    }
    events.push(...own.map(([lead, ...others]) => ({lead, others})));
  }
  return events.sort((a, b) => b.lead.size - a.lead.size);
}

function eventRow({lead, others}) {
  const {series} = lead;
  const machineCount = new Set([lead, ...others].map(change => change.series.machine)).size;
  const metrics = groupBy(
    others.filter(other => other.series.title !== series.title),
    other => other.series.metric,
  );
  const also = Array.from(metrics, ([metric, [first]]) => `${metric} ${first.text}`).join(", ");
  const where = machineCount > 1 ? counted(machineCount, "machine") : machineNote(series);
  return changeRow(lead, "a", {href: seriesLink(series)}, series.benchmark, joined(series.metric, where, also));
}

function headline(events, seriesList) {
  const count = verdict =>
    new Set(events.filter(({lead}) => lead.verdict === verdict).map(({lead}) => lead.series.benchmark)).size;
  const parts = [
    ["worse", "got worse"],
    ["better", "got better"],
    ["changed", "changed"],
  ].filter(([verdict]) => count(verdict));
  if (parts.length) {
    return parts.flatMap(([verdict, words], i) => [
      i > 0 && ", ",
      `${i ? count(verdict) : counted(count(verdict), "benchmark")} `,
      element(`span.${verdict}`, words),
    ]);
  }
  if (!seriesList.length) return "No results yet";
  return seriesList.some(series => series.judged) ? "Nothing changed" : "Too little history to look for changes";
}

function extent() {
  if (!report.series.length) return "";
  const dates = new Set([0, runColumns.id.length - 1].map(number => formatDate(runAt(number).date)));
  return joined(
    counted(benchmarks.size, "benchmark"),
    counted(runColumns.id.length, "run"),
    machines.length > 1 ? counted(machines.length, "machine") : machines[0],
    [...dates].join(" to "),
  );
}

// A benchmark is shown by its first metric, on the machine that measured it last.
function benchmarkRow(group) {
  const candidates = group.filter(series => series.title === group[0].title);
  const series = candidates.reduce((a, b) => (b.runs.at(-1) > a.runs.at(-1) ? b : a));
  const otherMetrics = new Set(group.map(other => other.title)).size - 1;
  const change = series.changes.at(-1);
  const note = joined(
    series.metric + (otherMetrics ? ` and ${otherMetrics} more` : ""),
    machineNote(series),
    counted(series.runs.length, "run"),
  );
  return element(
    "a.row",
    {href: seriesLink(series)},
    named(series.benchmark, note),
    element(".full", sparkline(series)),
    element(".right", formatValue(series.values.at(-1), series.unit)),
    element(
      ".right.wide",
      change ? changeBadge(change) : element("span.faint", series.judged ? "steady" : "too few runs"),
    ),
  );
}

// The verdict that a gate would go by.
function overallVerdict(comparison) {
  const verdicts = decidingResults(comparison).map(result => result.verdict);
  return ["worse", "better", "inconclusive"].find(verdict => verdicts.includes(verdict)) ?? "same";
}

function comparisonRow(comparison) {
  const verdict = overallVerdict(comparison);
  return element(
    "a.row",
    {href: link({comparison: comparison.id})},
    element("", badge(verdict, verdict)),
    named(comparison.summary, `A: ${sideName(comparison, 0)} · B: ${sideName(comparison, 1)}`),
    twoLines(
      ".right.wide",
      formatTime(comparison.time),
      comparison.caveats.length ? counted(comparison.caveats.length, "caveat") : "",
    ),
  );
}

function searchResults(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (...texts) => {
    const text = texts.join("\n").toLowerCase();
    return words.every(word => text.includes(word));
  };
  const names = series => [series.benchmark, series.metric, series.machine];
  const changeMatches = change =>
    matches(...names(change.series), change.commits, runAt(change.run).commit, runAt(change.run).label);
  const narrowed = report.series.map(series => ({...series, changes: series.changes.filter(changeMatches)}));
  return {
    seriesList: report.series.filter(series => matches(...names(series))),
    events: changeEvents(narrowed),
    comparisons: report.comparisons.filter(({summary, runs, results}) =>
      matches(
        summary,
        ...runs.flatMap(run => [run.label, run.command, run.commit, run.machine]),
        ...new Set(results.flatMap(result => result.sides.map(side => side.benchmark))),
      ),
    ),
  };
}

function showOverview(main, query) {
  const {seriesList, events, comparisons} = searchResults(query);
  const [newest, steps] = ["latest", "step"].map(kind => events.filter(({lead}) => lead.kind === kind));
  const groups = [...groupBy(seriesList, series => series.benchmark).values()];
  const heading = element(
    ".row.heading",
    element("", "Benchmark"),
    element("", "History"),
    element(".right", "Newest"),
    element(".right", "Last change"),
  );
  const isEmpty = !events.length && !groups.length && !comparisons.length;
  main.append(
    element(
      "",
      element("h1", query ? `${isEmpty ? "Nothing matches" : "Matches for"} “${query}”` : headline(events, seriesList)),
      element("p.lead", extent()),
      newest.length > 0 &&
        section(
          "Newest run out of line",
          "more runs will tell whether it lasts",
          rowList("changes", newest, eventRow, 5),
        ),
      steps.length > 0 && section("What changed", "biggest first", rowList("changes", steps, eventRow, 10)),
      comparisons.length > 0 &&
        section(
          "Comparisons",
          report.hasOlderComparisons ? "newest first; older ones are left out" : "newest first",
          rowList("comparisons", comparisons, comparisonRow, 5),
        ),
      groups.length > 0 && section("Benchmarks", "", rowList("benchmarks", groups, benchmarkRow, 200, heading)),
    ),
  );
}
