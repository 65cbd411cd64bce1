// What the search box finds.

// Any part of a hash's start will do.
function runsOfCommit(name) {
  const wanted = name.toLowerCase().replace(/\+$/, "");
  if (wanted.length < 4) return [];
  const isWanted = report.texts.map(text => text.toLowerCase().startsWith(wanted));
  return [...runColumns.commit.keys()].filter(number => isWanted[runColumns.commit[number] - 1]);
}

// A run that knows no branch may be of any.
const mayShareBranch = (a, b) =>
  !runColumns.branch[a] || !runColumns.branch[b] || runColumns.branch[a] === runColumns.branch[b];

// Of a commit, or of a range as git spells it: after its start and up to its end, on the end's branch. `unplaced` says
// so where only one end of a range is known.
function runsOfQuery(query) {
  const names = query.split(/\.{2,3}/);
  if (names.length !== 2) return {runs: runsOfCommit(query)};
  const ends = names.map(runsOfCommit);
  const unknown = names.find((name, i) => name && !ends[i].length);
  if (!ends.flat().length) return {runs: []};
  if (unknown) return {runs: ends[1], unplaced: `No run in this report is of ${unknown}, so the range may hold more.`};
  const from = ends[0].at(-1) ?? -1,
    to = ends[1].at(-1) ?? Infinity;
  const [first, last] = from < to ? [from, to] : [to, from];
  const onBranch = Number.isFinite(last) ? ends[from < to ? 1 : 0] : ends[0];
  const isInside = run => run > first && run <= last && onBranch.some(end => mayShareBranch(run, end));
  return {runs: [...runColumns.commit.keys()].filter(isInside)};
}

// Whether one of these runs' commits may have brought the change, which its machine need not have measured.
function mayComeFrom({series, index, margin, run: own}, runs) {
  const before = series.runs[Math.max(index - 1 - margin, Math.min(index - 1, 0))] ?? own - 1;
  const last = series.runs[index + margin] ?? series.runs.at(-1);
  const isInside = run => run > before && run <= last && runColumns.commit[run] !== runColumns.commit[before];
  return runs.some(run => run === own || (isInside(run) && mayShareBranch(run, own)));
}

// Each benchmark on each machine at the last of these runs, by its most pressing change there in any metric.
function measuredAt(commitRuns, changes) {
  const lineOf = series => JSON.stringify([series.benchmark, series.where]);
  const isWorse = change => change.verdict === "worse";
  const pressing = [...changes].sort((a, b) => a.folded - b.folded || isWorse(b) - isWorse(a) || a.rank - b.rank);
  const changesOf = groupBy(pressing, change => lineOf(change.series));
  const lastIn = series => series.runs.findLastIndex(run => commitRuns.has(run));
  return report.series
    .filter(series => series.primary && lastIn(series) >= 0)
    .map(primary => {
      const change = changesOf.get(lineOf(primary))?.[0];
      const series = change?.series ?? primary;
      return {series, index: lastIn(series) >= 0 ? lastIn(series) : change.index, change};
    });
}

function searchResults(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (...texts) => {
    const text = texts.join("\n").toLowerCase();
    return words.every(word => text.includes(word));
  };
  const names = series => [series.benchmark, series.metric, series.where];
  const {runs, unplaced} = runsOfQuery(query);
  const commitRuns = new Set(runs);
  const places = change => [change, change.event.anchor];
  const ofCommits = new Set(
    report.changes.filter(change => mayComeFrom(change, runs) || commitRuns.has(change.event.anchor.run)),
  );
  const placeNames = ({commits, run}) => [commits, runAt(run).commit, runAt(run).label];
  const changeMatches = change =>
    query
      ? ofCommits.has(change) || matches(...names(change.series), ...places(change).flatMap(placeNames))
      : !change.folded;
  const seriesList = report.series.filter(series => matches(...names(series)));
  const found = new Set(seriesList.map(series => series.benchmark));
  return {
    seriesList,
    troubles: [...standings.values()].filter(
      ({run, benchmark, machine}) =>
        run !== undefined && (found.has(benchmark) || commitRuns.has(run) || matches(benchmark, machine)),
    ),
    events: report.events
      .map(event => ({...event, changes: event.changes.filter(changeMatches)}))
      .filter(event => event.changes.length),
    measured: runs.length ? measuredAt(commitRuns, ofCommits) : [],
    unplaced,
    comparisons: report.comparisons.filter(({summary, runs, results}) =>
      matches(
        summary,
        ...runs.flatMap(run => [run.label, run.command, run.commit, run.machine]),
        ...new Set(results.flatMap(result => result.sides.map(side => side.benchmark))),
      ),
    ),
  };
}
