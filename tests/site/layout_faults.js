// Lists what is wrong with the formulas and outputs of a document, with all its boxes open.
async (page) => {
  for (const details of page.querySelectorAll("article details")) details.open = true;
  await page.fonts.load("1em Maths");
  await page.fonts.ready;
  for (let i = 0; i < 8; i++) await new Promise((done) => page.defaultView.requestAnimationFrame(done));

  const faults = [];
  const rect = (element) => element.getBoundingClientRect();
  const inked = (parent) => [...parent.children].filter((child) => child.textContent.trim() && rect(child).width);
  const check = (holds, fault, box) => holds || faults.push([fault, box.textContent.slice(0, 60)]);
  const SLACK = 4; // pixels, for kerning and for TeX's negative space

  for (const box of page.querySelectorAll("article .arithmatex")) {
    for (const row of box.querySelectorAll("math, mrow, mtd")) {
      const parts = inked(row).map(rect);
      check(parts.slice(1).every((part, i) => part.left > parts[i].right - SLACK), "wrapped or overprinted", box);
      if (row.matches("mtd")) check(parts.every((part) => part.right < rect(row).right + SLACK), "out of its cell", box);
    }
    for (const scripted of box.querySelectorAll("msub, msup, msubsup")) {
      const [base, script] = [...scripted.children].map(rect);
      check(script.left < base.right + 2 * SLACK, "a script has left its letter", box);
    }
    for (const accented of box.querySelectorAll('mover[accent]:has(> [stretchy="false"]:last-child)')) {
      const rise = rect(accented).height - rect(accented.firstChild).height;
      check(rise < 0.5 * parseFloat(getComputedStyle(accented).fontSize), "an accent floats", box);
    }
    if (box.matches("div")) {
      const parts = inked(box.querySelector("math")).map(rect);
      const { paddingLeft, paddingRight } = getComputedStyle(box);
      const left = parts[0].left - rect(box).left - parseFloat(paddingLeft);
      const right = rect(box).right - parseFloat(paddingRight) - parts.at(-1).right;
      check(right < 0 || Math.abs(left - right) < 4 * SLACK, "off centre", box);
      check(left > -1, "cut off on the left", box);
    }
  }
  for (const box of page.querySelectorAll("article :is(.arithmatex, .output code)")) {
    check(box.scrollWidth <= box.clientWidth && !box.hasAttribute("tabindex"), "clipped", box);
  }
  return faults;
}
