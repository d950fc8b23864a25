// Building blocks of every page. Strings only ever become text nodes, so names cannot be markup.

/** An element such as `h("p.note", {title: "…"}, "text", child)`. Absent children are dropped. */
function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  if (content[0]?.constructor === Object) Object.assign(element, content.shift());
  element.append(...content.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

const NO_VALUE = "–";

function fixed(value, digits = 0, signDisplay = "negative") {
  if (value == null) return NO_VALUE;
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay };
  return numberFormat(options).format(value).replace("-", "−");
}

const numberFormats = new Map();

function numberFormat(options) {
  const key = Object.values(options).join();
  if (!numberFormats.has(key)) numberFormats.set(key, new Intl.NumberFormat("en-GB", options));
  return numberFormats.get(key);
}

const signed = (value, digits) => fixed(value, digits, "exceptZero");
const percent = (share) => (share == null ? NO_VALUE : `${fixed(100 * share)}%`);
const signedPercent = (share) => `${signed(100 * share, 0)}%`;
/** A forecast is never certain, so it is not rounded to look it. */
const chance = (share) => (share < 0.005 ? "<1%" : share >= 0.995 ? ">99%" : percent(share));
const formation = (digits) => [...digits.replaceAll("-", "")].join("–");
const counted = (count, one, many = `${one}s`) => `${fixed(count)} ${count === 1 ? one : many}`;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const inWords = (name) => capitalised(name.replaceAll("_", " "));

function ordinal(number) {
  const form = new Intl.PluralRules("en", { type: "ordinal" }).select(number);
  return number + ({ one: "st", two: "nd", few: "rd" }[form] ?? "th");
}

function day(isoDate) {
  const options = { day: "numeric", month: "short", year: "numeric", timeZone: "UTC" };
  return isoDate ? new Date(isoDate.slice(0, 10)).toLocaleDateString("en-GB", options) : NO_VALUE;
}

/** Nodes or strings with a separator between them. */
const joined = (items, separator) => items.flatMap((item, i) => (i ? [separator, item] : [item]));

/** `a, b and c`. */
const listed = (items) =>
  items.flatMap((item, i) => [i ? (i < items.length - 1 ? ", " : " and ") : "", item]);

function section(id, title, ...panels) {
  return h("section", { id }, h("h2", title), h("div.panels", panels));
}

/** A card `span` twelfths wide, with a sentence on how to read it. */
function panel(span, title, content, reading) {
  const isAbsent = content.matches?.(".absent");
  const caption = reading && !isAbsent && h("p.reading", reading);
  return h(`div.panel.span-${span}`, h("h3", title), content, caption);
}

const absent = (message) => h("p.absent", message);

/** Short statements under headings: `[heading, ...sentence]` each. */
const points = (entries, kind = "") =>
  h(
    `ul.findings${kind}`,
    entries.map(([heading, ...sentence]) => h("li", h("b", heading), sentence)),
  );

/** Headline numbers: `[label, value, note]` each. One without a value is left out. */
function tiles(...entries) {
  const shown = entries.filter(([, value]) => value != null && value !== NO_VALUE);
  const tile = ([label, value, note]) => h("div", h("dt", label), h("dd", value, h("small", note)));
  return h("dl.tiles", shown.map(tile));
}

// What the reader chose on this page. It is kept in the history, so that Back brings it back.
const choices = { ...history.state };
const recalled = (name) => choices[name];
const keepChoices = () => history.replaceState(choices, "");
addEventListener("hashchange", keepChoices);

function remember(name, value) {
  choices[name] = value;
  keepChoices();
}

/** One of several views, each made when it is chosen: `{label: () => node}`. */
function tabs(views) {
  const body = h("div");
  const buttons = Object.keys(views).map((label) =>
    h("button", { onclick: () => (remember("tab", label), show(label)) }, label),
  );
  function show(label) {
    for (const button of buttons) button.ariaPressed = button.textContent === label;
    body.replaceChildren(views[label]());
    drawFigures();
  }
  show(recalled("tab") in views ? recalled("tab") : Object.keys(views)[0]);
  return h("div", h("div.tabs", buttons), body);
}
