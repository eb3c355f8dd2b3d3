"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const data = JSON.parse(byId("data").textContent);
  const sidesOf = (holder) => (holder.sides ?? []).map((number) => data.sides[number]);
  const cards = data.cards.map((card) => ({
    ...card,
    members: card.members.map((member) => ({ features: [], ...member })),
    sides: sidesOf(card),
    values: (card.values ?? []).map((value) => ({ ...value, sides: sidesOf(value) })),
    facts: (card.facts ?? []).map((number) => data.facts[number]),
  }));

  // Drawing. A string among the children becomes a text node, never markup.

  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children.flat(2));
    return made;
  }

  function prose(text) {
    const parts = text.split("`");
    if (parts.length % 2 === 0) return text;
    return parts.map((part, i) => (i % 2 ? element("code", "", part) : part));
  }

  const spaced = (className, text) => (text ? [" ", element("span", className, text)] : []);

  const drawFact = {
    prose,
    code: (text) => element("samp", "", text),
    paste: (text) => element("pre", "", text),
    steps: (text) => element("ol", "steps", text.split("\n").map((step) => element("li", "", step))),
  };

  function drawSide(side) {
    return element("div", "side",
      element("h4", "", side.name, spaced("badge decided", side.wins && "wins")),
      element("p", "position", side.position),
      element("blockquote", "", side.sentence),
      element("ul", "", (side.notes.match(/[^\n]+/g) ?? []).map((note) => element("li", "", prose(note)))));
  }

  function drawValue(value) {
    return element("div", "value", element("p", "demand", value.demand), value.sides.map(drawSide),
      value.leftOut ? element("p", "left-out", value.leftOut) : []);
  }

  // The template's "card" makes the same elements.
  function drawCard(card) {
    return element("article", `panel ${card.severity}`,
      element("h3", "", element("span", "severity", card.severity), spaced("", card.code),
        spaced(`badge ${card.standing}`, card.standing), spaced("position", card.position)),
      element("p", "", prose(card.message)),
      card.sides.length ? element("div", "sides", card.sides.map(drawSide)) : [],
      card.values.length ? element("div", "sides", card.values.map(drawValue)) : [],
      element("dl", "", card.facts.map((fact) => [element("dt", "", fact.label), element("dd", "", drawFact[fact.kind](fact.text))])));
  }

  // Filtering.

  const fields = ["severity", "code", "feature", "against", "words"].map(byId);
  const [severity, code, feature, against, words] = fields;
  const cells = [...document.querySelectorAll("#map .cell")];
  const fold = byId("fold");
  const foldStartsOpen = fold.open;
  // Each match is a card, and how many of its findings pass the filters.
  let matching = [];
  let isFiltered = false;
  let page = 0;

  // A text is put in lower case when it is first searched, which keeps that work out of loading.
  const searchable = (...texts) => texts.join("\n").replaceAll("`", "").toLowerCase();

  function sideMentions(side, word) {
    return (side.searched ??= searchable(side.name, side.position, side.sentence, side.notes)).includes(word);
  }

  function mentions(card, word) {
    return (card.searched ??= searchable(card.severity, card.code, card.standing, card.position, card.message,
      ...card.values.map((value) => value.demand))).includes(word) ||
      [card, ...card.values].some(({ sides }) => sides.some((side) => sideMentions(side, word))) ||
      card.facts.some((fact) => (fact.searched ??= searchable(fact.text)).includes(word));
  }

  function cardTests() {
    const tests = [];
    if (severity.value) tests.push((card) => card.severity === severity.value);
    if (against.value) tests.push((card) => card.standing);
    for (const word of searchable(words.value).match(/\S+/g) ?? []) tests.push((card) => mentions(card, word));
    return tests;
  }

  // One conflict of a group must pass all of these, since two of its features need not clash with each other.
  function memberTests() {
    const tests = [];
    if (code.value) tests.push((member) => member.code === code.value);
    for (const { value } of [feature, against]) {
      if (value) tests.push((member) => member.features.includes(Number(value)));
    }
    if (against.value && against.value === feature.value) tests.push((member) => member.features.length === 1);
    return tests;
  }

  function isChosen({ dataset: { first, second } }) {
    return (feature.value === first && against.value === second) || (feature.value === second && against.value === first);
  }

  function filter() {
    const [ofCard, ofMember] = [cardTests(), memberTests()];
    const passes = (tests) => (subject) => tests.every((test) => test(subject));
    isFiltered = ofCard.length + ofMember.length > 0;
    matching = cards.filter(passes(ofCard))
      .map((card) => ({ card, count: card.members.filter(passes(ofMember)).length }))
      .filter(({ count }) => count > 0);
    for (const cell of cells) cell.setAttribute("aria-pressed", isChosen(cell));
    showPage(0);
  }

  const total = cards.reduce((sum, card) => sum + card.members.length, 0);
  const findingsIn = (matches) => matches.reduce((sum, { count }) => sum + count, 0);
  const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

  function drawCards(shown) {
    const folded = shown.filter(({ card }) => card.standing === "decided");
    const others = shown.filter(({ card }) => card.standing !== "decided");
    byId("cards").replaceChildren(...others.map(({ card }) => drawCard(card)));
    byId("folded").replaceChildren(...folded.map(({ card }) => drawCard(card)));
    byId("fold-summary").textContent = counted(findingsIn(folded), "decided conflict");
    fold.hidden = folded.length === 0;
    // Whoever filters or pages to nothing but decided conflicts has asked for them.
    fold.open = foldStartsOpen || (others.length === 0 && (isFiltered || page > 0));
  }

  function showPage(number) {
    page = number;
    const pages = Math.ceil(matching.length / data.pageSize);
    const start = page * data.pageSize;
    const shown = matching.slice(start, start + data.pageSize);
    drawCards(shown);
    byId("count").textContent = `${findingsIn(matching)} of ${counted(total, "finding")}` +
      (findingsIn(matching) > matching.length ? `, on ${counted(matching.length, "card")}` : "") +
      (pages > 1 ? `, showing ${start + 1} to ${start + shown.length}` : "");
    byId("pages").hidden = pages <= 1;
    byId("page").textContent = `Page ${page + 1} of ${pages}`;
    byId("previous").disabled = page === 0;
    byId("next").disabled = page >= pages - 1;
  }

  function turnPage(by) {
    showPage(page + by);
    byId("count").focus();
  }

  byId("filters").addEventListener("input", filter);
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("clear").addEventListener("click", () => {
    byId("filters").reset();
    filter();
  });
  byId("previous").addEventListener("click", () => turnPage(-1));
  byId("next").addEventListener("click", () => turnPage(1));

  // The map is one tab stop, with the arrow keys inside it.

  function toggle(cell) {
    [feature.value, against.value] = isChosen(cell) ? ["", ""] : [cell.dataset.first, cell.dataset.second];
    filter();
  }

  function makeTabStop(stop) {
    for (const cell of cells) cell.tabIndex = cell === stop ? 0 : -1;
  }

  const byColumn = [...cells].sort((a, b) => a.dataset.column - b.dataset.column || a.dataset.row - b.dataset.row);
  const after = (order, cell, by) => order[order.indexOf(cell) + by] ?? cell;
  const moves = {
    ArrowLeft: (cell) => after(cells, cell, -1),
    ArrowRight: (cell) => after(cells, cell, 1),
    ArrowUp: (cell) => after(byColumn, cell, -1),
    ArrowDown: (cell) => after(byColumn, cell, 1),
    Home: () => cells[0],
    End: () => cells.at(-1),
  };

  for (const cell of cells) {
    cell.setAttribute("role", "button");
    cell.addEventListener("focus", () => makeTabStop(cell));
    cell.addEventListener("click", () => toggle(cell));
    cell.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key === "Enter" || event.key === " ") toggle(cell);
      else if (event.key in moves) moves[event.key](cell).focus();
      else return;
      event.preventDefault();
    });
  }
  makeTabStop(cells[0]);

  const query = new URLSearchParams(location.search);
  for (const field of [severity, code, words]) field.value = query.get(field.id) ?? "";
  for (const field of [feature, against]) {
    field.value = [...field.options].find((option) => option.text === query.get(field.id))?.value ?? "";
  }
  for (const part of document.querySelectorAll("[data-scripted]")) part.hidden = false;
  filter();
})();
