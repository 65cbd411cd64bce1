// The card around a chart: its title, the log scale, and saving it as a picture.

// The chart with its title and legend, on the card's colour.
function pictureOf(canvas, title, legend) {
  const scale = canvas.width / canvas.clientWidth,
    edge = 16,
    line = 22;
  const picture = element("canvas");
  const [width, height] = [canvas.clientWidth + 2 * edge, canvas.clientHeight + 2 * edge + line * (1 + legend.length)];
  Object.assign(picture, {width: width * scale, height: height * scale});
  const pen = picture.getContext("2d");
  pen.scale(scale, scale);
  pen.fillStyle = colour("card");
  pen.fillRect(0, 0, width, height);
  pen.drawImage(canvas, edge, edge + line, canvas.clientWidth, canvas.clientHeight);
  pen.font = `600 14px ${Chart.defaults.font.family}`;
  pen.fillStyle = colour("text");
  pen.fillText(title, edge, edge + 12, canvas.clientWidth);
  legend.forEach(({number, text}, i) => {
    pen.fillStyle = seriesColour(number);
    pen.fillText(`● ${text}`, edge, edge + canvas.clientHeight + line * (2 + i), canvas.clientWidth);
  });
  return picture.toDataURL();
}

// `draw(plot, isLog)` makes the chart and returns its legend, as [{number, text}]. `values` are those on the axis that
// can be logarithmic, and `key` names that choice in the address. Call the result's draw() once its card is on the page.
function figure({key, title, note, values, controls, foot, draw}) {
  const plot = element(".plot"),
    canBeLog = values.length > 0 && lowest(values) > 0;
  const logKeys = () => address().getAll("log");
  const isLog = () => canBeLog && logKeys().includes(key);
  let legend = [];
  const redraw = () => {
    log.setAttribute("aria-pressed", isLog());
    legend = draw(plot, isLog()) ?? [];
  };
  const toggleLog = () => {
    remember({log: isLog() ? logKeys().filter(other => other !== key) : [...logKeys(), key]});
    redraw();
  };
  const save = () => {
    const href = pictureOf(plot.querySelector("canvas"), joined(title, note), legend);
    element("a", {href, download: `${title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 100)}.png`}).click();
  };
  const log = element("button.log", {onclick: toggleLog}, "Log scale");
  const card = element(
    `.card.padded.figure.${key.split("-")[0]}`,
    element(
      ".toolbar",
      element("", element("span.title", title), element("span.faint", note)),
      element(
        ".controls",
        controls,
        element(".choices", canBeLog && log, element("button.save", {onclick: save}, "Save picture")),
      ),
    ),
    plot,
    foot && element(".toolbar", foot),
  );
  return {card, draw: redraw};
}

const legendOf = entries => element(".legend", entries.map(({number, text}) => element("", dot(number), text)));
