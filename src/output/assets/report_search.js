// What the search box finds.

// Any part of a hash's start will do, and so will a range as git spells it.
function runsOfCommit(query) {
  const wanted = query.toLowerCase().split("..").at(-1).replace(/\+$/, "");
  if (wanted.length < 4) return new Set();
  const isWanted = report.texts.map(text => text.toLowerCase().startsWith(wanted));
  return new Set([...runColumns.commit.keys()].filter(number => isWanted[runColumns.commit[number] - 1]));
}

function searchResults(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (...texts) => {
    const text = texts.join("\n").toLowerCase();
    return words.every(word => text.includes(word));
  };
  const names = series => [series.benchmark, series.metric, series.machine];
  const commitRuns = runsOfCommit(query);
  const changeMatches = change =>
    query
      ? commitRuns.has(change.run) ||
        matches(...names(change.series), change.commits, runAt(change.run).commit, runAt(change.run).label)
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
    measured: (commitRuns.size ? report.series : [])
      .filter(series => series.primary)
      .map(series => ({series, index: series.runs.findLastIndex(run => commitRuns.has(run))}))
      .filter(({index}) => index >= 0),
    comparisons: report.comparisons.filter(({summary, runs, results}) =>
      matches(
        summary,
        ...runs.flatMap(run => [run.label, run.command, run.commit, run.machine]),
        ...new Set(results.flatMap(result => result.sides.map(side => side.benchmark))),
      ),
    ),
  };
}
