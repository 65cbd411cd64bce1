// The first page: what failed and what changed, then the comparisons and every benchmark.

const countOf = kind => report.standings.filter(standing => standing.kind === kind).length;

function headline() {
  const ofMachine = report.standings.filter(({kind}) => kind === "machine");
  const worseOfMachine = ofMachine.filter(({move}) => move.verdict === "worse").length;
  const parts = [
    [countOf("failed"), "worse", "failed"],
    [countOf("worse"), "worse", "got worse"],
    [countOf("vanished"), "changed", "went missing"],
    [countOf("better"), "better", "got better"],
    [countOf("changed"), "changed", "changed"],
    [worseOfMachine, "changed", "got worse in what may be a change of machine"],
    [ofMachine.length - worseOfMachine, "changed", "may have moved with the machine"],
  ].filter(([count]) => count);
  if (parts.length) {
    return parts.flatMap(([count, style, words], i) => [
      i > 0 && ", ",
      `${i ? count : counted(count, "benchmark")} `,
      element(`span.${style}`, words),
    ]);
  }
  if (!report.series.length) return "No results yet";
  if (countOf("outOfLine")) return `The newest run of ${counted(countOf("outOfLine"), "benchmark")} is out of line`;
  const judged = countOf("steady") + countOf("reverted");
  if (!judged) return "Too little history to look for changes";
  const scope = judged < standings.size ? ` in ${judged} of ${counted(standings.size, "benchmark")}` : "";
  return (countOf("reverted") ? "No lasting change" : "Nothing changed") + scope;
}

const QUIET_STANDINGS = {
  outOfLine: "newest run out of line",
  reverted: "changed back",
  steady: "steady",
  unjudged: "too few runs",
  retired: "retired",
  elsewhere: "not on the main branch",
};

// The benchmarks that the headline does not count.
function quietCounts() {
  const kinds = Object.keys(QUIET_STANDINGS).filter(kind => countOf(kind) && countOf(kind) < standings.size);
  return joined(...kinds.map(kind => `${QUIET_STANDINGS[kind]}: ${countOf(kind)}`));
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

function troubleText({kind, run, machine, failed, interrupted}) {
  const {id, shortCommit} = runAt(run);
  const what = `${!failed ? "Not measured" : interrupted ? "Interrupted" : "Failed"} in run ${id}`;
  return joined(failed && kind !== "failed" ? `${what}, and not run since` : what, shortCommit, machineName(machine));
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
    const note = joined(series.metric, series.line, change.drawnIn && `found at ${placeText(change)}`);
    return changeRow(change, "a", {href: seriesLink(series)}, series.benchmark, note);
  };
  const heading = element(
    ".event-heading",
    changePlace(anchor, machines.length > 1 && anchor.series.machine),
    looksLikeMachine &&
      element(
        ".changed",
        `${together} of ${measured} benchmarks moved together, which looks like a change of machine.`,
        machineChange && ` ${machineChange}`,
      ),
  );
  return rowList("changes", changes, row, 5 + changes.filter(change => change.standsOut).length, heading);
}

function eventSection(title, note, events, first) {
  return events.length > 0 && section(title, note, growingList(element(".events"), events, eventCard, first));
}

function standingBadge({kind, move}) {
  if (kind === "failed" || kind === "vanished") return troubleBadge({kind});
  if (kind === "outOfLine") return element("span.faint", `newest run ${move.text}`);
  if (kind === "machine") return element("span.faint", `${move.text}, maybe the machine`);
  return move ? changeBadge(move) : element("span.faint", QUIET_STANDINGS[kind]);
}

// A benchmark is shown by the series that its standing rests on, or else by its first metric where that is newest.
function benchmarkRow(group) {
  const standing = standings.get(group[0].benchmark);
  const series = standing.move?.series ?? newestOf(group.filter(other => other.title === group[0].title));
  const otherMetrics = new Set(group.map(other => other.title)).size - 1;
  const caveats = caveatsOf(series.benchmark, new Set([series.runs.at(-1)]));
  const note = joined(
    series.metric + (otherMetrics ? ` and ${otherMetrics} more` : ""),
    machineNote(series),
    counted(series.runs.length, "run"),
    caveats.length > 0 && counted(caveats.length, "caveat"),
    standing.move && levelsText(standing.move),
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

function measuredRow({series, index, change}) {
  const run = runAt(series.runs[index]);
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
  const {seriesList, troubles, events, measured, unplaced, comparisons} = searchResults(query);
  const newest = events.filter(({anchor}) => anchor.kind === "latest");
  const steps = events.filter(({anchor}) => anchor.kind === "step");
  const lasting = event => event.changes.filter(change => change.fate === "lasting");
  const byFate = groupBy(steps, event =>
    lasting(event).some(change => change.series.current) ? "current" : lasting(event).length ? "past" : "undone",
  );
  const stepsThat = fate => byFate.get(fate) ?? [];
  const groups = [...groupBy(seriesList, series => series.benchmark).values()];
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
      element("p.lead.rest", query ? unplaced : quietCounts()),
      troubleSection("The newest run failed", troubles.filter(({kind}) => kind === "failed")),
      eventSection("What changed", "the biggest that last first", stepsThat("current"), 6),
      eventSection("Newest run out of line", "more runs will tell whether it lasts", newest, 3),
      troubleSection("No longer measured", troubles.filter(({kind}) => kind !== "failed")),
      eventSection("On other branches, or retired", "", stepsThat("past"), 2),
      eventSection("Changed, and changed back", "", stepsThat("undone"), 2),
      measured.length > 0 && section("Measured at this commit", "", rowList("measured", measured, measuredRow, 20)),
      !query && firstFigures(),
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
