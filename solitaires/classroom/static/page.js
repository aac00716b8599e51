// A pupil's page. It lays out what the server sends, always as text, and knows no game.

const DOUBLE_TAP = 300; // ms in which a second press is part of the first
const ENDING_SHOWN = 900; // so that a quick run of taps does not deal the ending away
const POLL = 2000, POLL_BUSY = 400, PATIENCE = 8000;

const $ = (id) => document.getElementById(id);
let page = null, shownText = "", shownSlots = [], timer = 0, asked = 0, pressing = false;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter(Boolean));
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS($("pictures").namespaceURI, tag), attributes, children);
const put = (id, ...children) => { $(id).textContent = ""; fill($(id), {}, children); };
const styled = (node, name, value) => { node.style.setProperty(name, value); return node; };

// Cards, in a box of 100 by 140

// For each number of pips, how many stand in the left column, the middle one and the right.
const PIPS = [null, [0, 1], [0, 2], [0, 3], [2, 0], [2, 1], [3, 0], [3, 1], [3, 2], [4, 1], [4, 2]];
const STACKED = { row: [0, -9], hand: [-2, -2], dial: [-8, 0] }; // how far a card lies from the one on it

const pip = (suit, x, y, size) =>
  suit && svg("use", { href: `#${suit}`, x: x - size / 2, y: y - size / 2, width: size, height: size });

function letters(text, x, y, size, room) {
  const fit = text.length > 1 ? { textLength: room, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { x, y, "font-size": size, ...fit }, text);
}

function smallFace({ rank, suit, mark }) {
  if (!suit) return [letters(rank, 50, 90, 56, 64)];
  const corner = mark && letters(mark, 84, 128, 48, 24);
  return [letters(rank, 50, 63, 66, 80), pip(suit, 50, 102, 54), corner];
}

function largeFace({ rank, suit, mark, pips }) {
  const corner = (transform) =>
    svg("g", { transform }, letters(rank, 15, 27, 26, 22), pip(suit, 14, 40, 16), mark && letters(mark, 14, 62, 20, 16));
  const [side, middle] = PIPS[pips] || [];
  const column = (x, count, reach, centre = 70) => Array.from({ length: count }, (_, n) =>
    pip(suit, x, centre + (count > 1 ? (n / (count - 1) - 0.5) * reach : 0), pips > 1 ? 19 : 50));
  const frame = svg("rect", { class: "frame", x: 27, y: 22, width: 46, height: 96, rx: 4 });
  const body = pips
    ? [column(37, side, 84), column(63, side, 84), column(50, middle, side ? 14 * side : 84, pips === 7 ? 49 : 70)]
    : [frame, pip("crown", 50, 45, 32), pip(suit, 50, 88, 36)];
  return [corner(""), corner("rotate(180 50 70)"), ...body.flat()];
}

function picture({ face, name, face_down: backs = 0 }, layout) {
  const box = (kind, [x, y], inset = 1) =>
    svg("rect", { class: kind, x: x + inset, y: y + inset, width: 100 - 2 * inset, height: 140 - 2 * inset, rx: 11 - inset / 2 });
  const under = Array.from({ length: face ? backs : Math.max(backs - 1, 0) }, (_, n) => n + 1).reverse();
  const top = face ? "paper" : backs ? "back" : "hollow", written = face || name;
  return svg("svg", { viewBox: "0 0 100 140", class: top },
    under.map((depth) => box("under", STACKED[layout].map((step) => step * depth))),
    box("top", [0, 0]),
    top === "back" && box("weave", [0, 0], 8),
    written && svg("g", { class: written.suit }, layout === "hand" && face ? largeFace(face) : smallFace(written)));
}

function drawFelt(groups) {
  const before = shownSlots;
  shownSlots = [];
  return groups.map(({ title, layout, slots, columns }) => {
    const cards = slots.map((slot, n) => {
      const face = JSON.stringify(slot.face), turned = face && before.length && !before.includes(`${title}${n}${face}`);
      shownSlots.push(`${title}${n}${face}`);
      const drawn = picture(slot, layout);
      const item = html("li", { class: `${slot.look || ""} ${turned ? "turned" : ""}` },
        fill(drawn, { role: "img", "aria-label": slot.words }, []),
        slot.caption && html("span", { "aria-hidden": true }, slot.caption));
      return styled(item, "--place", n + 1);
    });
    const deep = slots.some((slot) => slot.face_down > 3) ? "deep" : "";
    return styled(html("ul", { class: `${layout} ${deep}`, "aria-label": title }, cards), "--columns", columns);
  });
}

// Words and figures

const TRENDS = { "▲": "good", "▼": "bad" };

/** A sentence, with its suits drawn as they are on the cards. */
function words(text) {
  const parts = [""], { suits } = page.table;
  for (const sign of text) {
    if (!suits[sign]) parts[parts.length - 1] += sign;
    else parts.push(svg("svg", { class: "sign", role: "img", "aria-label": suits[sign], viewBox: "0 0 100 100" }, pip(suits[sign], 50, 50, 100)), "");
  }
  return parts;
}

function drawItem(item) {
  if (item.rows) {
    const row = (cells, n) => html("tr", { class: n === item.marked ? "accent" : "" },
      cells.map((cell, column) => html(column ? "td" : "th", column ? {} : { scope: "row" }, cell)));
    return html("table", {}, html("tr", {}, item.titles.map((title) => html("th", { scope: "col" }, title))), item.rows.map(row));
  }
  if (item.text) return html("p", { class: item.tone }, words(item.text));
  return html("p", { class: `pair ${item.tone}` }, html("span", {}, words(item.label)), " ", html("b", { class: TRENDS[item.value[0]] || "" }, item.value));
}

function drawAnswer(answer) {
  if (answer.items) {
    const title = html("h2", {}, answer.title, " ", answer.aside && html("small", {}, answer.aside));
    return html("section", {}, title, answer.items.map(drawItem));
  }
  return html("section", { class: "headline" },
    html("h2", {}, answer.label, " ", html("small", {}, answer.kind)),
    html("p", {}, html("strong", {}, answer.figure), " ",
      html("span", {}, answer.beside, " ", html("span", { class: answer.tone }, answer.trend))));
}

function drawResults({ summary, tables, legend }) {
  const row = (line) => html("tr", {},
    html("th", { scope: "row" }, line.label),
    html("td", { class: "bar" }, styled(html("i", {}), "width", `${100 * line.bar}%`),
      line.exact && styled(html("b", {}), "left", `${100 * line.tick}%`), html("span", {}, line.count)),
    html("td", { class: "accent" }, line.share), line.exact && html("td", {}, line.exact));
  const titles = html("tr", {}, html("td", {}), legend.map((title) => html("th", { scope: "col" }, title)));
  return [html("h2", {}, summary), ...tables.map(({ title, lines }) =>
    html("table", {}, html("caption", {}, title), titles.cloneNode(true), lines.map(row)))];
}

/** What a screen reader says after a move, without leaving the button. */
function spoken({ answers: [first, news], ending, suits }) {
  const parts = [news.items[0].text, ending && ending.result, first.figure && `${first.label}: ${first.figure}`];
  return [...parts.filter(Boolean).join("\n")].map((sign) => (suits[sign] ? ` ${suits[sign]}` : sign)).join("");
}

function draw(next) {
  const before = page, { table } = (page = next), { ending } = table;
  document.title = $("title").textContent = table.title;
  put("who", html("b", {}, html("bdi", {}, page.name)), ` · ${page.record}`, html("span", {}, table.progress));
  put("felt", drawFelt(table.groups));
  put("tip", words(table.tip));
  put("ending", ending && [html("h2", {}, ending.result), ...ending.facts.map((fact) => html("p", {}, words(fact)))]);
  $("ending").className = ending && ending.won ? "won" : "";
  put("answers", table.answers.map(drawAnswer));
  put("results", page.results && drawResults(page.results));
  put("rules", table.rules.map((rule) => html("p", {}, rule)));
  put("next", page.paused ? "Paused by your teacher" : words(table.button));
  put("finish", table.finish);
  const losesFocus = !before || document.activeElement === $("finish");
  $("finish").hidden = page.paused || !table.finish;
  $("results").hidden = !page.results;
  $("join").hidden = true;
  $("game").hidden = false;
  document.body.classList.toggle("paused", page.paused);
  if (losesFocus && (!before || $("finish").hidden)) $("next").focus({ preventScroll: true, focusVisible: !matchMedia("(pointer: coarse)").matches });
  if (before && before.table.ending && !ending) scrollTo(0, 0);
  if (before && before.turn !== page.turn) put("spoken", spoken(table));
  else if (before && before.paused !== page.paused) put("spoken", $("next").textContent);
  enable();
}

function showJoin() {
  page = null;
  shownText = "";
  put("who");
  $("game").hidden = true;
  $("join").hidden = false;
  document.body.classList.remove("paused");
  $("name").focus();
}

// Talking to the server

function ownSecret() {
  const made = Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => n.toString(16).padStart(2, "0")).join("");
  try {
    return (localStorage.secret = localStorage.secret || made);
  } catch {
    return (history.replaceState(history.state || made, ""), history.state); // storage is off; this outlasts a reload
  }
}
const secret = ownSecret();
const tell = (text) => { if ($("notice").textContent !== text) $("notice").textContent = text; };

async function ask(path, body) {
  const mine = ++asked, patience = new AbortController();
  const giveUp = setTimeout(() => patience.abort(), PATIENCE);
  clearTimeout(timer);
  let status = 0, text = "", answer = { error: "No answer from your teacher's computer. Nothing is lost." };
  try {
    const headers = { Authorization: `Bearer ${secret}`, "Content-Type": "application/json" };
    const response = await fetch(path, { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body), signal: patience.signal });
    answer = JSON.parse((text = await response.text()));
    status = response.status;
  } catch {
    // The next poll tries again.
  }
  clearTimeout(giveUp);
  if (mine !== asked) return; // a later request has overtaken this one
  tell(status === 401 && !page ? "" : answer.error || "");
  if (status === 401) showJoin();
  else if (!answer.error && text !== shownText) { shownText = text; draw(answer); }
  if ($("join").hidden) timer = setTimeout(poll, page && page.busy && status ? POLL_BUSY : POLL);
  if (status === 409 && page) await ask("/table");
}

function poll() {
  if (pressing) timer = setTimeout(poll, POLL_BUSY);
  else if ($("join").hidden && !document.hidden) ask("/table");
}

function enable() {
  for (const id of ["next", "finish"]) $(id).setAttribute("aria-disabled", pressing || Boolean(page && page.paused));
}

async function press(action) {
  if (pressing || page.paused) return;
  const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  pressing = true;
  enable();
  await Promise.all([ask("/move", { turn: page.turn, action }), wait(DOUBLE_TAP)]);
  if (page && page.table.ending) await wait(ENDING_SHOWN - DOUBLE_TAP);
  pressing = false;
  enable();
}

$("next").onclick = () => press("next");
$("finish").onclick = () => press("finish");
$("join").onsubmit = (event) => {
  event.preventDefault();
  ask("/join", { code: $("code").value.slice(0, 50), name: $("name").value.slice(0, 100) });
};
document.addEventListener("visibilitychange", poll);
$("code").value = location.pathname.slice(1);
put("fan", ["spades", "hearts", "clubs", "diamonds"].map((suit) => picture({ face: { rank: "A", suit, pips: 1 } }, "hand")));
ask("/table");
