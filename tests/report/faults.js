// What a reader would see as wrong on the page, as sentences.
() => {
  const faults = [];
  const titleOf = (element) => element.closest(".panel")?.querySelector("h3").textContent;
  const isShown = (element) =>
    element.checkVisibility({ opacityProperty: true }) && element.textContent.trim();
  // A text's box has spare room above and below its letters.
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.2 * Math.min(a.height, b.height);

  for (const figure of document.querySelectorAll(".figure")) {
    const frame = figure.querySelector("svg")?.getBoundingClientRect();
    if (!frame?.height || !figure.querySelector(".role-mark path"))
      faults.push(`${titleOf(figure)}: nothing is drawn`);
    const labels = [...figure.querySelectorAll("text")]
      .filter(isShown)
      .map((text) => [text.textContent, text.getBoundingClientRect()]);
    labels.forEach(([text, box], index) => {
      if (text.endsWith("…") && figure.matches(".network, .flow, .matrix"))
        faults.push(`${titleOf(figure)}: ${text} is cut short`);
      if (box.left < frame.left - 2 || box.right > frame.right + 2)
        faults.push(`${titleOf(figure)}: ${text} is cut off`);
      for (const [other, its] of labels.slice(0, index)) {
        if (overlap(box, its)) faults.push(`${titleOf(figure)}: ${text} overlaps ${other}`);
      }
    });
    if (!figure.closest(".panel").querySelector(".reading"))
      faults.push(`${titleOf(figure)}: no sentence on how to read it`);
  }
  for (const panel of document.querySelectorAll(".panel")) {
    if (!panel.querySelector("svg, td:not(.nothing), li, p:not(.reading)"))
      faults.push(`${titleOf(panel)}: empty`);
    if (panel.scrollWidth > panel.clientWidth + 1) faults.push(`${titleOf(panel)}: spills out`);
  }
  for (const table of document.querySelectorAll(".table:not(.is-unfolded) .scroll")) {
    if (table.scrollWidth > table.clientWidth + 1) faults.push(`${titleOf(table)}: too wide`);
  }
  for (const bar of document.querySelectorAll(".contents")) {
    if (bar.scrollWidth > bar.clientWidth + 1) faults.push("the section bar hides its end");
  }
  const words = ["main", "footer"].map((part) => document.querySelector(part).textContent).join();
  const nonsense = words.match(
    /.{0,30}(\bundefined\b|\bnull\b|NaN|Infinity|∞|\[object|\bfalse\b).{0,30}/,
  );
  if (nonsense) faults.push(`reads "${nonsense[0]}"`);
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
};
