"use strict";
// Draws the launches that the page's JSON elements hold. Text only ever becomes
// a text node, so nothing in a user's source is taken for markup.

const PIPES = ["S", "MTE2", "MTE1", "M", "V", "FIX", "MTE3"];
const SHOWN_ADVICE = 4;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    node.setAttribute(name, value);
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}
const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const label = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);
const rule = (x1, y1, x2, y2) => svg("line", { x1, y1, x2, y2, class: "rule" });
const picture = (width, height, name, ...children) =>
  svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": name }, children);
const card = (id, title, lead, wide, ...children) =>
  html("section", { id, class: wide ? "wide" : "" },
       html("h2", {}, title), html("p", { class: "lead" }, lead), children);

/** The model is good for no more than two digits. */
const short = (value) => String(Number(value.toPrecision(2)));
const percent = (share) => `${100 * share}%`;
const colour = (pipe) => `var(--${pipe})`;
const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);
const greatest = (values) => values.reduce((a, b) => Math.max(a, b), 0);
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function duration(us) {
  if (us === 0) return "0";
  if (us < 0.1) return `${short(us * 1e3)} ns`;
  if (us < 1e3) return `${short(us)} µs`;
  return us < 1e6 ? `${short(us / 1e3)} ms` : `${short(us / 1e6)} s`;
}
const size = (bytes) =>
  bytes < 1024 ? `${bytes} B` : `${Number((bytes / 1024).toFixed(1))} KiB`;
const anchorOf = (launch, place) =>
  `line-${(launch.sources ?? []).findIndex((each) => each.file === place.file)}-${place.line}`;

function drawHeader(launch) {
  const figure = (name, value, style = "") =>
    html("div", { class: "figure" }, html("span", { class: "soft" }, name),
         html("b", { style }, value));
  const time = {
    "estimate": (us) => `about ${duration(us)}`,
    "rough": (us) => `very roughly ${duration(Number(us.toPrecision(1)))}`,
    "lower-bound": (us) => `at least ${duration(us)}`,
  }[launch.accuracy]?.(launch.estimated_us) ?? "none";
  return html("header", {},
    html("div", {}, html("h1", {}, launch.kernel),
         html("span", { class: "soft" }, `${plural(launch.blocks, "block")} on ${launch.product}`)),
    figure("Estimated time", time),
    launch.bottleneck &&
      figure("Limiting pipe", launch.bottleneck, `color:${colour(launch.bottleneck)}`),
    launch.roofline?.bytes > 0 &&
      figure("Reads that hit L2", `${Math.round(100 * launch.roofline.l2_hit_ratio)}%`));
}

function drawAdvice(launch) {
  const item = (advice) => html("li", {},
    advice.gain_us === null ? html("span", {})
      : advice.gain_us < launch.estimated_us / 100 ? html("span", { class: "soft" }, "under 1%")
      : html("b", {}, `−${duration(advice.gain_us)}`),
    html("div", {}, html("span", { class: "kind" }, advice.kind),
         html("a", { href: `#${anchorOf(launch, advice)}`, title: advice.file },
              `${baseName(advice.file)}:${advice.line}`),
         html("div", {}, advice.message)));
  const rest = launch.advice.slice(SHOWN_ADVICE);
  return card("advice", "Advice",
    launch.advice.length ? "Each gain is for that change alone." : "There is none.", true,
    html("ol", {}, launch.advice.slice(0, SHOWN_ADVICE).map(item)),
    rest.length > 0 &&
      html("details", {}, html("summary", {}, `${rest.length} more`), html("ol", {}, rest.map(item))));
}

function drawPipes(launch) {
  const row = (metric) => [
    html("code", { title: `${metric.pipe} of a ${metric.core} core` }, metric.name),
    html("div", { class: "track" }, metric.busy_us > 0 && html("div", {
      style: `width:${percent(metric.busy_us / launch.estimated_us)};background:${colour(metric.pipe)}`,
    })),
    html("span", {}, (metric.pipe === "S" && metric.busy_us ? "> " : "") + duration(metric.busy_us)),
  ];
  return card("pipes", "Busy time", "Of the average core, under msprof's names.", false,
              html("div", { class: "meter" }, launch.metrics.map(row)));
}

function drawCores(launch) {
  const [width, left, top] = [340, 46, 8];
  const kinds = [...new Set(launch.cores.map((core) => core.kind))];
  const height = 170 / kinds.length, base = height - 20;
  const longest = greatest(launch.cores.map((core) => core.end_us)) || 1;
  const chart = (kind) => {
    const cores = launch.cores.filter((core) => core.kind === kind);
    const metrics = launch.metrics.filter((metric) => metric.core === kind);
    const busiest = metrics.reduce((a, b) => (b.busy_us > a.busy_us ? b : a));
    const step = Math.min((width - left) / cores.length, 36);
    const bar = (index, us, paint) => svg("rect", {
      x: left + index * step, width: step * 0.8, style: `fill:${paint}`,
      y: base - (base - top) * us / longest, height: (base - top) * us / longest,
    });
    return picture(width, height, `The load of each ${kind} core`,
      rule(left, top, width, top), rule(left, base, width, base),
      label(left - 5, top + 4, "end", duration(longest)), label(left - 5, base + 4, "end", "0"),
      cores.map((core, index) => svg("g", {},
        svg("title", {}, `core ${index}: busy for ${duration(core.busy_us)}, ends after ${duration(core.end_us)}`),
        bar(index, core.end_us, "var(--line)"), bar(index, core.busy_us, colour(busiest.pipe)))),
      label(left, height - 5, "start", plural(cores.length, `${kind} core`)));
  };
  return card("cores", "Balance", "Each core's busiest pipe, and in grey its end.", false,
              kinds.map(chart));
}

function drawRoofline(launch) {
  const { bytes, units, gm_bytes_per_us: gm, l2_bytes_per_us: l2 } = launch.roofline;
  if (!bytes || !units.length)
    return card("roofline", "Roofline", "It needs both arithmetic and traffic with GM.", false);

  // Both axes are in powers of 10.
  const [width, height, left, base, top] = [340, 170, 38, 138, 8];
  const points = units.map((unit) => ({
    pipe: unit.pipe, x: Math.log10(unit.operations / bytes),
    y: Math.log10(unit.operations / launch.estimated_us), peak: Math.log10(unit.peak_per_us),
  }));
  const knees = points.map((point) => point.peak - Math.log10(gm));
  const xs = [...points.map((point) => point.x), ...knees];
  const x0 = Math.floor(Math.min(...xs) - 0.7), x1 = Math.ceil(Math.max(...xs) + 0.3);
  const y0 = Math.floor(Math.min(...points.map((point) => point.y), x0 + Math.log10(gm)) - 0.1);
  const y1 = Math.ceil(Math.max(...points.map((point) => point.peak)) + 0.2);
  const x = (value) => left + (width - left - 14) * (value - x0) / (x1 - x0);
  const y = (value) => base - (base - top) * (value - y0) / (y1 - y0);
  const powers = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i)
    .filter((power) => last - first < 7 || power % 2 === 0);
  const rate = (power) => {
    const thousands = Math.min(Math.max(Math.floor(power / 3) + 2, 0), 5);
    return short(10 ** (power + 6 - 3 * thousands)) + ["", "k", "M", "G", "T", "P"][thousands];
  };
  const roof = (point, bandwidth, dashes) => svg("polyline", {
    points: [[x0, Math.min(x0 + Math.log10(bandwidth), point.peak)],
             [Math.max(point.peak - Math.log10(bandwidth), x0), point.peak], [x1, point.peak]]
      .map(([a, b]) => `${x(a)},${y(b)}`).join(" "),
    style: `fill:none;stroke:${colour(point.pipe)};stroke-width:1.5;stroke-dasharray:${dashes}`,
  });
  return card("roofline", "Roofline", "Operations a second. Solid for GM, dashed for L2.", false,
    picture(width, height, "The roofline",
      powers(x0, x1).map((p) => [rule(x(p), top, x(p), base), label(x(p), base + 13, "middle", short(10 ** p))]),
      powers(y0, y1).map((p) => [rule(left, y(p), x(x1), y(p)), label(left - 5, y(p) + 2, "end", rate(p))]),
      label((left + width) / 2, height - 3, "middle", "operations for each byte of GM"),
      points.map((point) => [
        roof(point, gm, "none"), roof(point, l2, "3 3"),
        svg("circle", { cx: x(point.x), cy: y(point.y), r: 4.5, style: `fill:${colour(point.pipe)}` },
            svg("title", {}, `${short(100 * 10 ** (point.y - point.peak))}% of the peak of ${point.pipe}`)),
        label(x(point.x) + 8, y(point.y) + 10, "start", point.pipe),
      ])));
}

function drawWindow(launch) {
  const { start_us: start, end_us: end } = launch.window;
  const slices = launch.window.slices.map(
    ([core, pipe, from, to, name, place]) => ({ core, pipe, from, to, name, place }));
  if (!slices.length || end <= start) return null;
  const cores = [...new Set(slices.map((slice) => slice.core))].sort();
  const lanes = cores.flatMap((core) => PIPES.map((pipe) => ({
    name: cores.length > 1 ? `${core} ${pipe}` : pipe,
    slices: slices.filter((slice) => slice.core === core && slice.pipe === pipe),
  }))).filter((lane) => lane.slices.length);

  const [width, pitch] = [1100, 26], left = cores.length > 1 ? 96 : 44;
  const base = lanes.length * pitch;
  const x = (us) => left + (width - left) * (Math.min(Math.max(us, start), end) - start) / (end - start);
  const magnitude = 10 ** Math.floor(Math.log10((end - start) / 5));
  const step = [5, 2, 1].map((n) => n * magnitude).find((n) => (end - start) / n >= 5) ?? magnitude;
  const ticks = Array.from({ length: Math.ceil(0.97 * (end - start) / step) }, (_, i) => i * step);
  const box = (slice, row) => {
    const length = x(slice.to) - x(slice.from);
    return svg("g", {},
      svg("title", {}, `${slice.name} at ${slice.place}: ${duration(slice.to - slice.from)}`),
      svg("rect", { x: x(slice.from), y: row * pitch + 3, width: Math.max(length - 1, 1),
                    height: pitch - 6, rx: 2, style: `fill:${colour(slice.pipe)}` }),
      length > 7 * slice.name.length + 8 &&
        svg("text", { x: x(slice.from) + 4, y: row * pitch + 17, style: "fill:#fff" }, slice.name));
  };
  return card("window", "A few iterations",
    `Block 0, from ${start ? `${duration(start)} after ` : ""}its start. A gap is a wait.`, true,
    html("div", { class: "scrolls" }, picture(width, base + 18, "The pipes over time",
      ticks.map((us) => [rule(x(start + us), 0, x(start + us), base + 4),
                         label(x(start + us), base + 16, "middle", duration(us))]),
      lanes.map((lane, row) => [label(left - 8, row * pitch + 17, "end", lane.name),
                                lane.slices.map((slice) => box(slice, row))]))));
}

function drawMemories(launch) {
  const nameOf = (buffer) => buffer.name ?? `${baseName(buffer.file)}:${buffer.line}`;
  const map = (memory) => {
    const byName = new Map();
    for (const buffer of memory.buffers)
      byName.set(nameOf(buffer), [...(byName.get(nameOf(buffer)) ?? []), buffer]);
    const box = (buffer) => html("div", {
      class: `${buffer.unused ? "unused" : ""} ${buffer.bytes < memory.bytes / 50 ? "narrow" : ""}`,
      style: `left:${percent(buffer.offset / memory.bytes)};width:${percent(buffer.bytes / memory.bytes)}`,
      title: `${nameOf(buffer)}: ${size(buffer.bytes)} at 0x${buffer.offset.toString(16)}`,
    }, nameOf(buffer));
    const entry = ([name, buffers]) => html("span", {}, name, html("i", { class: "soft" },
      ` ${size(buffers.reduce((sum, buffer) => sum + buffer.bytes, 0))}`,
      buffers.length > 1 && ` in ${buffers.length}`,
      buffers.every((buffer) => buffer.unused) && ", unused"));
    return html("div", { class: "memory" }, html("b", {}, memory.name),
      html("span", { class: "soft" }, ` ${size(memory.bytes_in_use)} of ${size(memory.bytes)}, ` +
           `${Math.round(100 * memory.bytes_in_use / memory.bytes)}%`),
      html("div", { class: "track" }, memory.buffers.map(box)),
      html("p", {}, [...byName].map(entry)));
  };
  return launch.memories.length > 0 &&
    card("memories", "On-chip memory", "Of one core.", true, launch.memories.map(map));
}

function drawSource(launch) {
  const longest = greatest(launch.lines.map((entry) => entry.busy_us ?? 0)) || 1;
  const listing = ({ file, lines }) => {
    const row = ([line, text], index) => {
      const isHere = (entry) => entry.line === line && entry.file === file;
      const times = launch.lines.filter((entry) => isHere(entry) && entry.busy_us !== null);
      const gap = index > 0 && lines[index - 1][0] !== line - 1;
      return html("tr", { id: anchorOf(launch, { file, line }), class: gap ? "gap" : "" },
        html("td", { class: "time" }, times.map((entry) =>
          html("div", { title: plural(entry.instructions, "instruction") }, duration(entry.busy_us)))),
        html("td", {}, times.map((entry) => html("div", { style: `color:${colour(entry.pipe)}` }, entry.pipe))),
        html("td", { class: "share" }, times.map((entry) => html("div", {
          style: `width:${percent(entry.busy_us / longest)};background:${colour(entry.pipe)}`,
        }))),
        html("td", { class: "number" }, line),
        html("td", { class: "text" }, text ?? html("i", { class: "soft" }, "the file cannot be read"),
             launch.advice.filter(isHere).map((advice) =>
               html("span", { class: "kind", title: advice.message }, advice.kind))));
    };
    return [html("h3", {}, file), html("div", { class: "scrolls" }, html("table", {}, lines.map(row)))];
  };
  return card("source", "Source", "How long each line keeps a pipe of the average core busy.", true,
              launch.sources.map(listing));
}

function draw(launch) {
  document.title = `${launch.kernel}: kernel profile`;
  return html("div", {}, drawHeader(launch),
    launch.notes.map((note) => html("p", { class: "note" }, `${note[0].toUpperCase()}${note.slice(1)}.`)),
    html("div", { class: "cards" },
      launch.sources && drawAdvice(launch),
      launch.metrics && [drawPipes(launch), drawCores(launch), drawRoofline(launch), drawWindow(launch)],
      drawMemories(launch),
      launch.sources && drawSource(launch)),
    html("footer", {}, "All times are estimates of a model, which leaves out the arithmetic of scalar code."));
}

addEventListener("DOMContentLoaded", () => {
  const launches = [...document.querySelectorAll("script.launch")].map((node) => JSON.parse(node.text));
  const main = document.querySelector("main");
  if (!launches.length) return main.append("No kernel has ended.");
  const choice = html("select", { "aria-label": "Launch" }, launches.map((launch) =>
    html("option", {}, `Launch ${launch.number}: ${launch.kernel}`,
         launch.estimated_us !== null && `, ${duration(launch.estimated_us)}`)));
  choice.onchange = () => main.lastChild.replaceWith(draw(launches[choice.selectedIndex]));
  fill(main, {}, [launches.length > 1 && choice, draw(launches[0])]);
});
