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

  function withAttributes(made, attributes) {
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
  }

  function prose(text) {
    const parts = text.split("`");
    if (parts.length % 2 === 0) return text;
    return parts.map((part, i) => (i % 2 ? element("code", "", part) : part));
  }

  const spaced = (className, text) => (text ? [" ", element("span", className, text)] : []);

  const drawState = (text) => element("ul", "state", text.split("\n").map((assignment) => element("li", "", assignment)));

  const drawFact = {
    prose,
    question: prose,
    outcome: prose,
    state: drawState,
    background: drawState,
    code: (text) => element("samp", "", text),
    paste: (text) => element("div", "paste", element("pre", "", text),
      withAttributes(element("button", "copy", "Copy"), { type: "button", "aria-live": "polite" })),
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
    const { id } = card.members[0];
    const article = element("article", `panel ${card.severity}`,
      element("h3", "", element("span", "severity", card.severity), spaced("", card.code),
        spaced(`badge ${card.standing}`, card.standing), spaced("position", card.position),
        " ", withAttributes(element("a", "link", "Link"), { href: `#${id}` })),
      element("p", "", prose(card.message)),
      card.sides.length ? element("div", "sides", card.sides.map(drawSide)) : [],
      card.values.length ? element("div", "sides", card.values.map(drawValue)) : [],
      element("dl", "", card.facts.map((fact) => [
        fact.label ? element("dt", "", fact.label) : [],
        element("dd", `of-${fact.kind}`, drawFact[fact.kind](fact.text)),
      ])));
    return withAttributes(article, { id, tabindex: -1 });
  }

  // Filtering.

  const fields = ["severity", "decision", "code", "feature", "against", "words"].map(byId);
  const [, , , feature, against, words] = fields;
  const menus = fields.filter((field) => field !== words);
  const cells = [...document.querySelectorAll("#map .cell")];
  const names = [...document.querySelectorAll(".names button")];
  const rows = [...document.querySelectorAll("#clashes tbody tr")];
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

  const choices = () => Object.fromEntries(fields.map((field) => [field.id, field.value]));

  function cardTests(chosen) {
    const tests = [];
    if (chosen.severity) tests.push((card) => card.severity === chosen.severity);
    if (chosen.decision) tests.push((card) => card.standing === chosen.decision);
    if (chosen.against) tests.push((card) => card.standing);
    for (const word of searchable(chosen.words).match(/\S+/g) ?? []) tests.push((card) => mentions(card, word));
    return tests;
  }

  // One conflict of a group must pass all of these, since two of its features need not clash with each other.
  function memberTests(chosen) {
    const tests = [];
    if (chosen.code) tests.push((member) => member.code === chosen.code);
    for (const value of [chosen.feature, chosen.against]) {
      if (value) tests.push((member) => member.features.includes(Number(value)));
    }
    if (chosen.against && chosen.against === chosen.feature) tests.push((member) => member.features.length === 1);
    return tests;
  }

  function matchesOf(chosen) {
    const passes = (tests) => (subject) => tests.every((test) => test(subject));
    const passesMember = passes(memberTests(chosen));
    return cards.filter(passes(cardTests(chosen)))
      .map((card) => ({ card, members: card.members.filter(passesMember) }))
      .filter(({ members }) => members.length > 0);
  }

  // The same feature in both menus means the conflicts inside it.
  const featuresBeside = (other, { features }) =>
    features.map(String).filter((number) => number !== other.value || features.length === 1);

  // For each menu, the options that would keep a finding which passes the other filters.
  const optionsKeeping = {
    severity: (card) => [card.severity],
    decision: (card) => [card.standing],
    code: (card, member) => [member.code],
    feature: (card, member) => featuresBeside(against, member),
    against: (card, member) => (card.standing ? featuresBeside(feature, member) : []),
  };

  // An option's name is what the address calls it.
  for (const menu of menus) {
    const isOfFeatures = menu === feature || menu === against;
    for (const option of menu.options) option.dataset.name = isOfFeatures && option.value ? option.textContent : option.value;
  }

  function countOptions(menu) {
    const counts = new Map();
    for (const { card, members } of menu.value ? matchesOf({ ...choices(), [menu.id]: "" }) : matching) {
      for (const member of members) {
        for (const value of optionsKeeping[menu.id](card, member)) counts.set(value, (counts.get(value) ?? 0) + 1);
      }
    }
    for (const option of menu.options) {
      if (option.value) option.textContent = `${option.dataset.name} (${counts.get(option.value) ?? 0})`;
    }
  }

  // A cell or a row of the table stands for two features, and a name for one.
  function isChosen({ dataset: { first, second = "" } }) {
    return (feature.value === first && against.value === second) || (feature.value === second && against.value === first);
  }

  function filter() {
    isFiltered = fields.some((field) => field.value.trim());
    matching = matchesOf(choices());
    menus.forEach(countOptions);
    for (const chooser of [...cells, ...names]) chooser.setAttribute("aria-pressed", isChosen(chooser));
    for (const row of rows) row.querySelector("button").setAttribute("aria-pressed", isChosen(row));
    showPage(0);
  }

  const total = cards.reduce((sum, card) => sum + card.members.length, 0);
  const findingsIn = (matches) => matches.reduce((sum, { members }) => sum + members.length, 0);
  const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

  function describeFold(folded) {
    const conflicts = findingsIn(folded.filter(({ card }) => card.standing === "decided"));
    const advisories = findingsIn(folded) - conflicts;
    return [
      conflicts && counted(conflicts, "decided conflict"),
      advisories && counted(advisories, "repeated advisory", "repeated advisories"),
    ].filter(Boolean).join(" and ");
  }

  function drawCards(shown) {
    const folded = shown.filter(({ card }) => card.folded);
    const others = shown.filter(({ card }) => !card.folded);
    byId("cards").replaceChildren(...others.map(({ card }) => drawCard(card)));
    byId("folded").replaceChildren(...folded.map(({ card }) => drawCard(card)));
    byId("fold-summary").textContent = describeFold(folded);
    fold.hidden = folded.length === 0;
    // Whoever filters or pages to nothing but folded cards has asked for them.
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

  // The address. Its query holds the filters, and its fragment a finding's fingerprint.

  function notify(complaints) {
    const escaped = (character) => `\\u${character.codePointAt(0).toString(16).padStart(4, "0")}`;
    byId("notice").textContent = complaints.join(" ").replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, escaped);
    byId("notice").hidden = complaints.length === 0;
  }

  // Other parameters stay, since a server may need them to give the page again.
  function writeAddress(method, fragment = "") {
    const address = new URL(location.href);
    for (const field of fields) {
      if (!field.value) address.searchParams.delete(field.id);
      else address.searchParams.set(field.id, field === words ? field.value : field.selectedOptions[0].dataset.name);
    }
    address.hash = fragment;
    if (address.href === location.href) return;
    try {
      history[method](null, "", address);
    } catch {
      // A sandboxed preview may not change its address, and its filters work all the same.
    }
  }

  // A run of keystrokes is one step of the history.
  let isTyping = false;

  function changeFilters(field) {
    writeAddress(isTyping && field === words ? "replaceState" : "pushState");
    isTyping = field === words;
    notify([]);
    filter();
  }

  // It returns a complaint for each value that no option has.
  function readFilters() {
    const query = new URLSearchParams(location.search);
    const complaints = [];
    words.value = query.get(words.id) ?? "";
    for (const menu of menus) {
      const name = query.get(menu.id) ?? "";
      const option = [...menu.options].find(({ dataset }) => dataset.name === name);
      menu.value = option?.value ?? "";
      if (!option) complaints.push(`The address asks for ${menu.id} “${name}”, which this report does not have, so that filter is off.`);
    }
    return complaints;
  }

  function reveal(card) {
    const place = () => matching.findIndex((match) => match.card === card);
    if (place() < 0) {
      byId("filters").reset();
      writeAddress("replaceState", location.hash);
      filter();
    }
    showPage(Math.floor(place() / data.pageSize));
    if (card.folded) fold.open = true;
    const article = byId(card.members[0].id);
    article.classList.add("linked");
    article.focus({ preventScroll: true });
    article.scrollIntoView();
  }

  function followAddress() {
    isTyping = false;
    const complaints = readFilters();
    const wanted = location.hash.slice(1);
    const card = wanted && cards.find(({ members }) => members.some(({ id }) => id === wanted));
    if (wanted && !card && !byId(wanted)) {
      complaints.push(`The address asks for the finding “${wanted}”, which this report does not have. It may be fixed or reworded.`);
    }
    notify(complaints);
    filter();
    if (card) reveal(card);
    else if (complaints.length > 0) byId("findings").scrollIntoView();
  }

  // This also fires when only the fragment changes.
  addEventListener("popstate", followAddress);
  byId("filters").addEventListener("input", (event) => changeFilters(event.target));
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("clear").addEventListener("click", () => {
    byId("filters").reset();
    changeFilters();
  });
  byId("previous").addEventListener("click", () => turnPage(-1));
  byId("next").addEventListener("click", () => turnPage(1));

  // Copying.

  async function copy(button) {
    const text = button.previousElementSibling;
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = "Copied";
    } catch {
      // A page served over plain HTTP has no clipboard object.
      getSelection().selectAllChildren(text);
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
    button.addEventListener("blur", () => (button.textContent = "Copy"), { once: true });
  }

  document.addEventListener("click", ({ target }) => {
    if (target.matches(".copy")) copy(target);
  });

  // Choosing on the map, among its names or in its table.

  function toggle(chooser) {
    const isUndoing = isChosen(chooser);
    [feature.value, against.value] = isUndoing ? ["", ""] : [chooser.dataset.first, chooser.dataset.second ?? ""];
    changeFilters();
    if (isUndoing) return;
    byId("count").focus({ preventScroll: true });
    byId("findings").scrollIntoView();
  }

  for (const chooser of [...names, ...rows]) {
    (chooser.querySelector("button") ?? chooser).disabled = false;
    chooser.addEventListener("click", () => toggle(chooser));
  }

  // The map's cells are one tab stop, with the arrow keys inside it.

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

  for (const part of document.querySelectorAll("[data-scripted]")) part.hidden = false;
  document.body.classList.add("scripted");
  followAddress();
})();
