"""Scripts that list what does not fit on a screen."""

# What scrolls that should not, or lies partly off the screen.
MISFITS = """(table) => {
  const page = document.documentElement;
  const found = page.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  if (table && page.scrollHeight > innerHeight) found.push("the page scrolls");
  for (const element of document.querySelectorAll("dialog, .talk")) {
    if (element.scrollWidth > element.clientWidth) found.push(`${element.className} scrolls sideways`);
    const fixed = element.matches(".talk, .claw-game");
    if (fixed && element.scrollHeight > element.clientHeight + 1) found.push(`${element.className} scrolls`);
  }
  const parts = ".stage > *, .mat, .tray, .chip, .controls button, .bar .button, dialog";
  for (const element of document.querySelectorAll(parts)) {
    if (!element.checkVisibility()) continue;
    const {left, top, right, bottom, width, height} = element.getBoundingClientRect();
    const name = element.ariaLabel ?? element.getAttribute("class");
    if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) found.push(`${name} is cut off`);
    if (element.matches("button, a") && Math.min(width, height) < 44) found.push(`${name} is too small`);
  }
  for (const caption of document.querySelectorAll(".tool > :last-child"))
    if (caption.getBoundingClientRect().width > caption.parentElement.clientWidth)
      found.push(`"${caption.textContent}" is wider than its die's button`);
  return found;
}"""

# Words that their box cuts off, that stick out of it, or that are broken in the middle to fit.
CLIPPED = """() => {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  const [found, range] = [new Set(), document.createRange()];
  while (walker.nextNode()) {
    const text = walker.currentNode, parent = text.parentElement;
    if (!parent.checkVisibility({visibilityProperty: true}) || parent.clientWidth === 1) continue;
    if (parent.closest(".unseen, code, noscript, .recent .log, select, textarea")) continue;
    if (parent.matches(".chip bdi")) continue; // A long name ends in dots there, and is whole in the title.
    for (const word of text.data.matchAll(/\\p{L}{2,}/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const boxes = range.getClientRects(), {left, right, y, height} = range.getBoundingClientRect();
      if (boxes.length > 1) found.add(`"${word[0]}" is broken`);
      if (!boxes.length) continue;
      if (left < -1 || right > innerWidth + 1) found.add(`"${text.data}" is off the screen`);
      let [scrolls, floats] = [false, parent instanceof SVGElement];
      for (let box = parent; box !== document.body; box = box.parentElement) {
        const style = getComputedStyle(box), edge = box.getBoundingClientRect();
        if (edge.width <= 1) break;
        scrolls ||= /auto|scroll/.test(style.overflowY);
        const clips = style.overflowX !== "visible";
        const isOutside = left < edge.left - 2 || right > edge.right + 2;
        const isAboveOrBelow = y + height * 0.25 < edge.top || y + height * 0.75 > edge.bottom;
        const holds = clips || !(floats || /inline$|contents/.test(style.display));
        const holdsAll = !scrolls && (clips || (holds && box.matches(".button")));
        if ((holds && isOutside) || (holdsAll && isAboveOrBelow))
          found.add(`"${text.data}" does not fit ${box.tagName}.${box.getAttribute("class")}`);
        floats ||= style.position === "absolute";
        if (style.position === "fixed") break;
      }
    }
  }
  const pen = document.createElement("canvas").getContext("2d");
  for (const field of top.querySelectorAll("select, input:placeholder-shown")) {
    const {font, opacity, appearance, paddingLeft, paddingRight} = getComputedStyle(field);
    const words = field.selectedOptions?.[0]?.text ?? field.placeholder;
    const arrow = field.matches("select") && appearance !== "none" ? 20 : 0;
    const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - arrow;
    pen.font = font;
    if (opacity > 0 && field.clientWidth && pen.measureText(words).width > room + 1)
      found.add(`"${words}" is cut off`);
  }
  return [...found];
}"""
