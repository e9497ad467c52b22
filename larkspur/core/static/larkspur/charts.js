// Draws each `{% chart %}`. Floats only place the ink: every figure shown is the server's text.

const COLOURS = ["#5b52d6", "#12a594", "#e0701a", "#c2409a", "#2b8ad6", "#7d9414", "#8a6d52"];
const TONES = { OFF_PEAK: "#8b8f99", SHOULDER: "#4a90e2", PEAK: "#e3a008", CRITICAL_PEAK: "#d63939", bad: "#d63939" };
const HEIGHT = 280;

function cssColour(parent, className, property) {
  const probe = parent.appendChild(Object.assign(document.createElement("span"), { className }));
  const colour = getComputedStyle(probe)[property];
  probe.remove();
  return colour;
}

// Each bar is drawn from zero to its running total, tallest first, so the next covers its foot.
function stacked(chart) {
  const totals = { up: chart.labels.map(() => 0), down: chart.labels.map(() => 0) };
  const solidsUpTo = (index) => chart.series.slice(0, index + 1).filter((series) => !series.hatched).length;
  const layers = chart.series.map((series, index) => ({
    ...series,
    colour: TONES[series.tone] ?? COLOURS[(solidsUpTo(index) - 1) % COLOURS.length],
    heights: series.values.map((value, at) => {
      if (value === null) return null;
      if (series.kind === "line") return Number(value);
      return (totals[value < 0 ? "down" : "up"][at] += Number(value));
    }),
  }));
  const ofKind = (kind) => layers.filter((layer) => layer.kind === kind);
  return [...ofKind("bars").reverse(), ...ofKind("line")];
}

// The stripes lie on opaque paper, since a bar has to cover the foot of the one behind it.
function stripes(colour, paper) {
  const size = Math.round(6 * uPlot.pxRatio);
  const ctx = Object.assign(document.createElement("canvas"), { width: size, height: size }).getContext("2d");
  Object.assign(ctx, { fillStyle: paper, strokeStyle: colour, lineWidth: size / 3 });
  ctx.fillRect(0, 0, size, size);
  for (const shift of [-size, 0, size]) ctx.stroke(new Path2D(`M${shift - size} ${2 * size}L${shift + 2 * size} ${-size}`));
  return ctx.createPattern(ctx.canvas, "repeat");
}

function seriesOptions(layer, unit, paper) {
  const fill = layer.hatched ? stripes(layer.colour, paper) : layer.colour;
  const look =
    layer.kind === "bars"
      ? { fill, width: layer.hatched ? 1 : 0, paths: uPlot.paths.bars({ size: [0.8, 48] }), points: { show: false } }
      : { width: 2 };
  const value = (plot, height, index, at) =>
    at === null || layer.values[at] === null ? "—" : `${layer.values[at]} ${unit}`;
  return { label: layer.label, stroke: layer.colour, value, ...look };
}

function drawBands(plot, chart, element) {
  for (const band of chart.bands) {
    const left = plot.valToPos(band.first - 0.5, "x", true);
    const right = plot.valToPos(band.last + 0.5, "x", true);
    plot.ctx.save();
    plot.ctx.fillStyle = cssColour(element, `tone-${band.tone}`, "backgroundColor");
    plot.ctx.fillRect(left, plot.bbox.top, right - left, plot.bbox.height);
    plot.ctx.restore();
  }
}

function drawNotes(plot, chart, ink, paper) {
  const { ctx, bbox } = plot;
  const unit = uPlot.pxRatio;
  const rule = (x0, y0, x1, y1) => ctx.stroke(new Path2D(`M${x0} ${y0}L${x1} ${y1}`));
  ctx.save();
  Object.assign(ctx, { strokeStyle: ink, fillStyle: ink, lineWidth: unit, textBaseline: "bottom" });
  ctx.font = `600 ${12 * unit}px system-ui`;
  ctx.setLineDash([4 * unit, 3 * unit]);
  for (const mark of chart.marks) {
    const x = plot.valToPos(mark.at, "x", true);
    rule(x, bbox.top, x, bbox.top + bbox.height);
    ctx.textAlign = x > bbox.left + bbox.width / 2 ? "right" : "left";
    ctx.fillText(mark.label, x, bbox.top - 3 * unit);
  }
  ctx.textAlign = "left";
  for (const level of chart.levels) {
    const y = plot.valToPos(Number(level.value), "y", true);
    rule(bbox.left, y, bbox.left + bbox.width, y);
    ctx.fillStyle = paper;
    ctx.fillRect(bbox.left, y - 17 * unit, ctx.measureText(level.label).width + 8 * unit, 15 * unit);
    ctx.fillStyle = ink;
    ctx.fillText(level.label, bbox.left + 4 * unit, y - 3 * unit);
  }
  ctx.restore();
}

function options(element, chart, layers) {
  const ink = getComputedStyle(element).color;
  const paper = cssColour(element, "card", "backgroundColor");
  const axis = { stroke: ink, ticks: { show: false }, grid: { stroke: "#88888830", width: 1 } };
  const levels = chart.levels.map((level) => Number(level.value));
  const longest = Math.max(...chart.labels.map((label) => label.length));
  const range = (plot, low, high) =>
    uPlot.rangeNum(Math.min(0, low, ...levels), Math.max(0, high, ...levels) || 1, 0.1, true);
  return {
    width: element.clientWidth,
    height: HEIGHT,
    padding: [22, 16, 0, 0],
    cursor: { y: false, points: { show: false }, drag: { x: false } },
    scales: { x: { time: false, range: [-0.5, chart.labels.length - 0.5] }, y: { range } },
    axes: [
      {
        ...axis,
        grid: { show: false },
        size: 32,
        space: 24 + 7 * longest,
        incrs: [1, 2, 4, 6, 12, 24, 48, 96, 192, 480, 960, 4800, 48000],
        values: (plot, positions) => positions.map((at) => chart.labels[at] ?? ""),
      },
      { ...axis, label: chart.unit, labelSize: 18, size: 56 },
    ],
    series: [
      { label: chart.x_title, value: (plot, at) => chart.labels[at] ?? "—" },
      ...layers.map((layer) => seriesOptions(layer, chart.unit, paper)),
    ],
    hooks: {
      drawClear: [(plot) => drawBands(plot, chart, element)],
      draw: [(plot) => drawNotes(plot, chart, ink, paper)],
    },
  };
}

function draw(element) {
  const chart = JSON.parse(document.getElementById(element.dataset.chart).textContent);
  const layers = stacked(chart);
  const data = [chart.labels.map((label, at) => at), ...layers.map((layer) => layer.heights)];
  const plot = new uPlot(options(element, chart, layers), data, element);
  // Hiding one layer of a stack would leave the others at the wrong height.
  plot.root.querySelector(".u-legend").inert = true;
  element.classList.toggle("has-links", chart.links.length > 0);
  plot.over.addEventListener("click", () => {
    if (chart.links[plot.cursor.idx]) location.assign(chart.links[plot.cursor.idx]);
  });
  return plot;
}

for (const element of document.querySelectorAll("[data-chart]")) {
  let plot = draw(element);
  new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height: HEIGHT })).observe(element);
  document.addEventListener("themechange", () => {
    plot.destroy();
    plot = draw(element);
  });
}
