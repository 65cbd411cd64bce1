// A comparison's page: the verdict, both distributions, the caveats and every result.

const MOST_RANKINGS = 12;

function decidingResults({results}) {
  const deciding = results.filter(result => result.decides);
  return deciding.length ? deciding : results;
}

function sideName(comparison, side) {
  const runs = comparison.runs.filter(run => run.side === side);
  const [first] = runs;
  if (!first) return "";
  const other = comparison.runs.find(run => run.side !== side) ?? {};
  const telling = ["label", "command", "commit"].find(key => first[key] && first[key] !== other[key]);
  return (
    (telling ? shortHash(first[telling]) : `run ${first.id}`) + (runs.length > 1 ? ` and ${runs.length - 1} more` : "")
  );
}

function sideCard(comparison, side) {
  const runs = comparison.runs.filter(run => run.side === side);
  const distinct = key => [...new Set(runs.map(run => run[key]).filter(Boolean))];
  const name = sideName(comparison, side);
  return element(
    ".card.padded",
    element(".faint", dot(side), side ? `${comparison.letter}, the candidate` : "A, the base"),
    element(".name", name),
    distinct("command")
      .filter(command => command !== name)
      .map(command => element("", element("code", command))),
    element(
      ".faint",
      joined(
        `run ${distinct("id").join(", ")}`,
        distinct("commit")
          .map(shortHash)
          .filter(commit => commit !== name)
          .join(", "),
        distinct("machine").map(machineName).join(", "),
      ),
    ),
  );
}

// On a logarithmic axis from 1 / reach to reach, over a band as wide as the threshold.
function intervalBar(result, reach, threshold) {
  if (!result.interval) return null;
  const x = ratio => 50 + 47 * Math.max(-1, Math.min(1, Math.log(Math.max(ratio, 0)) / Math.log(reach)));
  const band = x(1 + threshold) - 50;
  return drawing(
    `interval.${result.verdict}`,
    20,
    element("rect", {x: 50 - band, width: 2 * band, height: 20}),
    element("path.axis", {d: "M50 0v20"}),
    element("path.span", {d: `M${x(result.low ?? 0)} 10H${x(result.high ?? Infinity)}`}),
    element("path.mark", {d: `M${x(result.ratio)} 10h0`}),
  );
}

function resultName({sides: [base, candidate]}) {
  return base.benchmark === candidate.benchmark ? base.benchmark : `${base.benchmark} → ${candidate.benchmark}`;
}

function showResult(holder, comparison, result) {
  const sides = result.sides.map((side, i) => ({...side, name: i ? comparison.letter : "A"}));
  const legend = sides.map(({name, n}, number) => ({
    number,
    text: `${name}: ${joined(sideName(comparison, number), n ? counted(n, "value") : "a summary")}`,
  }));
  const isThinned = sides.some(side => side.values.length && side.values.length < side.n);
  const note = sides.some(side => !side.values.length)
    ? "The source gave a summary, and no values to draw."
    : `Dashed lines are the values compared; dots are ${isThinned ? "evenly spaced quantiles" : "values"}.`;
  const {card, draw} = figure({
    key: "distribution",
    title: result.metric,
    note: resultName(result),
    values: sides.flatMap(side => [...side.values, side.value]),
    controls: badge(result.verdict, `${result.change} ${result.verdict}`),
    foot: [legendOf(legend), element(".faint", note)],
    draw: (plot, isLog) => {
      drawDistributions(plot, result, sides, isLog);
      return legend;
    },
  });
  Chart.getChart(holder.querySelector("canvas"))?.destroy();
  holder.replaceChildren(card);
  draw();
}

// Of three or more sides. A place names the comparison that has its side as the candidate, or the base's as the base.
function placesFigure(ranking, number, isOfSuite) {
  const bars = ranking.places.map(({letter, rank, tied, value, relative, low, high, comparison}) => {
    const name = sideName(report.comparisons.find(({id}) => id === comparison), letter === "A" ? 0 : 1);
    const interval = high !== null && `${low.toFixed(2)} to ${high.toFixed(2)}`;
    return {
      name: `${tied ? "=" : ""}${rank}  ${letter}: ${name}`,
      value,
      text: joined(formatValue(value, ranking.unit), `${relative.toFixed(2)}x`, interval),
      isChosen: rank === 1,
    };
  });
  return figure({
    key: `ranking-${number}`,
    title: `Ranked by ${ranking.metric}`,
    note: isOfSuite && ranking.benchmark,
    values: bars.map(bar => bar.value),
    foot: element(".faint", `Against the best, with ${ranking.confidence} intervals. “=” marks a tie.`),
    draw: (plot, isLog) => drawBars(plot, ranking, bars, isLog),
  });
}

function showComparison(main, comparison) {
  const {results, caveats} = comparison;
  const holder = element("");
  const rankings = report.rankings.filter(({places}) => places.some(place => place.comparison === comparison.id));
  const ranked = rankings.slice(0, MOST_RANKINGS).map((ranking, i) => placesFigure(ranking, i, rankings.length > 1));
  const factor = ratio => (ratio > 0 ? Math.max(ratio, 1 / ratio) : 1);
  const reach = Math.min(4, Math.max(1.05, highest(results.map(result => factor(result.ratio))) ** 1.3));
  const isSuite = new Set(results.map(resultName)).size > 1;
  const isClear = result => result.verdict === "worse" || result.verdict === "better";
  const byInterest = (a, b) => isClear(b) - isClear(a) || factor(b.ratio) - factor(a.ratio);
  const first = results[address().get("result") - 1] ?? [...decidingResults(comparison)].sort(byInterest)[0];
  const resultRow = result => {
    const onclick = ({currentTarget}) => {
      main.querySelector("[aria-current=true]")?.setAttribute("aria-current", false);
      currentTarget.setAttribute("aria-current", true);
      remember({result: results.indexOf(result) + 1});
      showResult(holder, comparison, result);
      holder.scrollIntoView({block: "nearest", behavior: "smooth"});
    };
    const interval = result.interval ? joined(result.interval, result.confidence) : "no interval";
    return element(
      "button.row",
      {onclick, "aria-current": result === first},
      isSuite ? named(resultName(result), result.metric) : named(result.metric, result.method.replaceAll("_", " ")),
      result.sides.map((side, i) => element(".right.side", {"data-side": i ? comparison.letter : "A"}, formatValue(side.value, result.unit))),
      twoLines(".right", result.change, interval),
      element(".full", intervalBar(result, reach, comparison.threshold)),
      element(".right", badge(result.verdict, result.verdict)),
    );
  };
  const heading = element(
    ".row.heading",
    element("", isSuite ? "Benchmark" : "Metric"),
    ["A", comparison.letter, "Change and interval", "", "Verdict"].map(title => element(".right", title)),
  );
  const remarkRow = ({label, text}) => element(".row", element(".name", `${label}:`), element("", text));
  main.append(
    element(
      "",
      backLink(),
      element("h1", comparison.summary),
      element(
        "p.lead",
        joined(formatTime(comparison.time), `threshold ${Number((100 * comparison.threshold).toPrecision(6))}%`),
      ),
      element(".sides", sideCard(comparison, 0), sideCard(comparison, 1)),
      comparison.remarks.length > 0 && rowList("remarks", comparison.remarks, remarkRow, 8),
      ranked.map(({card}) => card),
      holder,
      changedFunctionsSections(comparison),
      caveats.length > 0 && section("Caveats", "", rowList("caveats", caveats, caveatRow, 5)),
      section(
        "Results",
        "choose one to see its distributions",
        rowList("results", isSuite ? [...results].sort(byInterest) : results, resultRow, 50, heading),
      ),
    ),
  );
  showResult(holder, comparison, first);
  for (const {draw} of ranked) draw();
}
