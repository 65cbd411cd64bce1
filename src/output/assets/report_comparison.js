// A comparison's page: the verdict, both distributions, the caveats and every result.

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
    element(".faint", dot(side), side ? "B, the candidate" : "A, the base"),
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
  if (result.ratio === null) return null;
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

function showResult(figure, result) {
  const plot = element(".plot.low");
  const sizes = result.sides.map((side, i) =>
    element("", dot(i), `${"AB"[i]}: ${side.n ? counted(side.n, "value") : "a summary"}`),
  );
  const isThinned = result.sides.some(side => side.values.length && side.values.length < side.n);
  const note = result.sides.some(side => !side.values.length)
    ? "The source gave a summary, and no values to draw."
    : `Dashed lines are the values compared; dots are ${isThinned ? "evenly spaced quantiles" : "values"}.`;
  figure.replaceChildren(
    element(
      ".toolbar",
      element("", element("span.name", result.metric), element("span.faint", resultName(result))),
      badge(result.verdict, `${formatRatio(result.ratio)} ${result.verdict}`),
    ),
    plot,
    element(".toolbar", element(".legend", sizes), element(".faint", note)),
  );
  drawDistributions(plot, result);
}

function showComparison(main, comparison) {
  const {results, caveats} = comparison;
  const figure = element(".card.padded.figure");
  const factor = ratio => (ratio > 0 ? Math.max(ratio, 1 / ratio) : 1);
  const reach = Math.min(4, Math.max(1.05, highest(results.map(result => factor(result.ratio))) ** 1.3));
  const isSuite = new Set(results.map(resultName)).size > 1;
  const isClear = result => result.verdict === "worse" || result.verdict === "better";
  const byInterest = (a, b) => isClear(b) - isClear(a) || factor(b.ratio) - factor(a.ratio);
  const first = [...decidingResults(comparison)].sort(byInterest)[0];
  const resultRow = result => {
    const onclick = ({currentTarget}) => {
      main.querySelector("[aria-current=true]")?.setAttribute("aria-current", false);
      currentTarget.setAttribute("aria-current", true);
      showResult(figure, result);
      figure.scrollIntoView({block: "nearest", behavior: "smooth"});
    };
    const interval =
      result.low === null && result.high === null
        ? "no interval"
        : `${formatRatio(result.low)} to ${result.high === null ? "∞" : formatRatio(result.high)}`;
    return element(
      "button.row",
      {onclick, "aria-current": result === first},
      isSuite ? named(resultName(result), result.metric) : named(result.metric, result.method.replaceAll("_", " ")),
      result.sides.map(side => element(".right.wide", formatValue(side.value, result.unit))),
      twoLines(".right", formatRatio(result.ratio), interval),
      element(".wide", intervalBar(result, reach, comparison.threshold)),
      element(".right", badge(result.verdict, result.verdict)),
    );
  };
  const heading = element(
    ".row.heading",
    element("", isSuite ? "Benchmark" : "Metric"),
    ["A", "B", "Change and interval", "", "Verdict"].map(title => element(".right", title)),
  );
  const caveatRow = ({kind, message}) => element(".row", element("code.changed", kind), element("", message));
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
      figure,
      changedFunctionsSections(comparison),
      caveats.length > 0 && section("Caveats", "", rowList("caveats", caveats, caveatRow, 5)),
      section(
        "Results",
        "choose one to see its distributions",
        rowList("results", isSuite ? [...results].sort(byInterest) : results, resultRow, 50, heading),
      ),
    ),
  );
  showResult(figure, first);
}
