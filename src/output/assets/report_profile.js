// Flame graphs: of one profile, and of a comparison's two, where only the functions that clearly changed have colour.

const FLAME_ROW = 20; // pixels

// A caller comes before what it calls.
function frameTree({frames, functions, whole, steps}) {
  const root = {name: "all", title: "all", self: 0, total: whole, callees: []};
  const made = [];
  for (const [callerPlace, functionPlace, self, total] of frames) {
    const {name, object, title} = functions[functionPlace];
    const caller = made[callerPlace] ?? root;
    const costs = {self: (self * whole) / steps, total: (total * whole) / steps};
    made.push({name, object, title: title ?? name, caller, callees: [], ...costs});
    caller.callees.push(made.at(-1));
  }
  return root;
}

// `paint` gives a frame's class, and `remark` one more line about it.
function flameGraph(profile, paint, remark = () => "") {
  const root = frameTree(profile);
  const graph = element(".flames");
  const detail = element(".flame-detail");
  const describe = frame => {
    const cost = value => `${formatValue(value, profile.unit)} (${((100 * value) / root.total).toFixed(1)}%)`;
    detail.replaceChildren(
      element(".name.cut", frame.title),
      element(".faint", joined(`${cost(frame.total)} with what it calls`, `${cost(frame.self)} of its own`, remark(frame))),
    );
  };
  const zoom = top => {
    const bars = [];
    let rows = 0;
    const add = (frame, row, left, width) => {
      rows = Math.max(rows, row + 1);
      const style = `top: ${row * FLAME_ROW}px; left: ${100 * left}%; width: ${100 * width}%`;
      const show = () => describe(frame);
      const actions = {onclick: () => zoom(frame).focus(), onmouseenter: show, onfocus: show};
      bars.push(element(`button.flame.${paint(frame)}`, {style, title: frame.name, ...actions}, frame.title));
      return bars.at(-1);
    };
    const addCallees = (frame, row, left) => {
      for (const callee of frame.callees.sort((a, b) => a.title.localeCompare(b.title))) {
        const width = callee.total / top.total;
        if (width >= 0.002) {
          add(callee, row, left, width);
          addCallees(callee, row + 1, left);
        }
        left += width;
      }
    };
    const callers = [];
    for (let frame = top; frame; frame = frame.caller) callers.unshift(frame);
    const chosen = callers.map((frame, row) => add(frame, row, 0, 1)).at(-1);
    addCallees(top, callers.length, 0);
    graph.style.height = `${rows * FLAME_ROW}px`;
    graph.replaceChildren(...bars);
    describe(top);
    return chosen;
  };
  zoom(root);
  return element("", detail, graph);
}

// Of the newest run that has one. The colours tell the program's own code from its libraries.
function profileSection(benchmark) {
  const newest = report.newestProfiles.find(other => other.benchmark === benchmark);
  if (!newest) return null;
  const profile = report.profiles[newest.profile];
  const paint = frame => (!frame.object ? "plain" : frame.object === profile.program ? "own" : "library");
  return section(
    "Profile",
    `one execution of run ${newest.run}; choose a frame to zoom`,
    element(".card.padded", flameGraph(profile, paint)),
  );
}

function functionRow(change, unit) {
  const signed = value => `${value > 0 ? "+" : ""}${formatValue(value, unit)}`;
  const direction = change.candidate > change.base ? "from" : "to";
  return element(
    ".row",
    named(change.title ?? change.name, change.movedWith ? `cost moved ${direction} ${change.movedWith}` : ""),
    [change.base, change.candidate].map(value => element(".right", formatValue(value, unit))),
    twoLines(".right", signed(change.candidate - change.base), `${signed(change.low)} to ${signed(change.high)}`),
    element(".right", badge(change.verdict, change.verdict)),
  );
}

// A's graph is one click away, since a function that has vanished is only there.
function changedFunctionsSection({benchmark, unit, sides, changes}, letter) {
  const changeOf = frame =>
    changes.find(({name, object}) => name === frame.name && (name !== "[unnamed]" || object === frame.object));
  const paint = frame => changeOf(frame)?.verdict ?? "plain";
  const remark = frame => {
    const change = changeOf(frame);
    const costs = change && [change.base, change.candidate].map(value => formatValue(value, unit)).join(" → ");
    if (change) return `${change.verdict}: ${costs} of its own under all its callers`;
    return frame.caller && "no clear change in its own cost";
  };
  const size = change => Math.abs(change.candidate - change.base);
  changes.sort((a, b) => (b.verdict === "worse") - (a.verdict === "worse") || size(b) - size(a));
  const figure = element(".card.padded");
  const show = side => {
    const choice = (text, i) => element("button", {"aria-pressed": i === side, onclick: () => show(i)}, text);
    const key = verdict => element("", element(`span.dot.flame-key.${verdict}`), verdict);
    figure.replaceChildren(
      element(
        ".toolbar",
        element(".legend", ["worse", "better", "moved"].map(key)),
        element(".choices", ["A", letter].map(choice)),
      ),
      flameGraph(report.profiles[sides[side]], paint, remark),
    );
  };
  show(1);
  const heading = element(
    ".row.heading",
    element("", "Function"),
    ["A", letter, "Change, 95% interval", "Verdict"].map(title => element(".right", title)),
  );
  return section(
    "Where it changed",
    benchmark,
    changes.length
      ? rowList("functions", changes, change => functionRow(change, unit), 8, heading)
      : element(".card.empty", "No function has clearly changed."),
    element(".figure", figure),
  );
}

const changedFunctionsSections = ({id, letter}) =>
  report.functionChanges.filter(({comparison}) => comparison === id).map(own => changedFunctionsSection(own, letter));
