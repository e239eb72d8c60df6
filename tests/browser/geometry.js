/** Lists what does not fit on the screen as it is now. `main` is the main action's element. */
([main, [top, right, bottom, left]]) => {
  const SLACK = 1.5;
  const CONTROLS = "button, a[href], input, select, summary";
  const STACKS = ".table, .play-area, .shop, .replay, .lobby, .dialog-body, .top-bar, .tools";
  const faults = new Set();
  const root = document.querySelector("dialog[open]") ?? document.querySelector(".app");
  const page = document.documentElement;
  const screen = { left, top, right: page.clientWidth - right, bottom: innerHeight - bottom };
  const pageScrolls = !root.open && page.scrollHeight > innerHeight + SLACK;
  const bounds = pageScrolls ? { ...screen, bottom: page.scrollHeight - bottom } : screen;

  const boxOf = (it) => it.getBoundingClientRect();
  const nameOf = (it) => `${it.localName}.${it.classList[0] ?? ""} "${it.textContent.slice(0, 20)}"`;
  // An item's panel may lie over anything but the cards that a consumable is used on.
  const itemPanel = root.querySelector(".inspector");
  const exposed = itemPanel?.closest(".consumables") ? ".inspector, .hand" : ".inspector";
  const isShown = (it) =>
    it.checkVisibility({ visibilityProperty: true }) &&
    !it.closest(".visually-hidden, .notices") &&
    (!itemPanel || it.closest(exposed));
  const within = (a, b, slack = SLACK) =>
    a.left >= b.left - SLACK && a.right <= b.right + SLACK &&
    a.top >= b.top - slack && a.bottom <= b.bottom + slack;
  const shared = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = (box) => box.right - box.left > SLACK && box.bottom - box.top > SLACK;
  const clippers = (it) => {
    const above = it === root ? [] : clippers(it.parentElement);
    return getComputedStyle(it).overflowY === "visible" ? above : [it, ...above];
  };
  const clipped = (box, parent) => clippers(parent).map(boxOf).reduce(shared, box);
  const takesTapAt = (it, { left, right, top, bottom }, across, down) => {
    const [x, y] = [left + (right - left) * across, top + (bottom - top) * down];
    return it.contains(document.elementFromPoint(x, y));
  };

  // What has just appeared takes no taps for a moment, which is no fault of the layout.
  const locked = document.querySelectorAll("[data-locked]");
  locked.forEach((it) => it.toggleAttribute("data-locked", false));

  const tooltip = document.querySelector("ah-tooltip:popover-open");
  if (tooltip && !within(boxOf(tooltip), { left: 0, top: 0, right: innerWidth, bottom: innerHeight }))
    faults.add("the tooltip is off the screen");

  for (const list of root.querySelectorAll(".dialog-content, .offers, .blinds, .lobby-panels"))
    if (list.scrollWidth > list.clientWidth + SLACK) faults.add(`${nameOf(list)} scrolls sideways`);
  if (page.scrollWidth > page.clientWidth) {
    const beyond = [...page.querySelectorAll("*")].filter((it) => boxOf(it).right > page.clientWidth);
    faults.add(`the page scrolls sideways to ${page.scrollWidth}: ${beyond.slice(0, 4).map(nameOf)}`);
  }
  if (pageScrolls && root.querySelector(".table, .lobby")) faults.add("the table scrolls");

  for (const stack of root.querySelectorAll(STACKS)) {
    const parts = [...stack.children].filter(isShown);
    parts.forEach((part, place) => {
      if (hasArea(boxOf(part)) && !stack.matches(".dialog-body") && !within(boxOf(part), boxOf(stack)))
        faults.add(`${nameOf(part)} sticks out of ${nameOf(stack)}`);
      for (const other of parts.slice(0, place))
        if (hasArea(shared(boxOf(part), boxOf(other))))
          faults.add(`${nameOf(part)} overlaps ${nameOf(other)}`);
    });
  }

  const mainBox = main && boxOf(main);
  if (main && !within(mainBox, clipped(screen, main.parentElement)))
    faults.add("the main action is out of view");

  for (const control of [...root.querySelectorAll(CONTROLS)].filter(isShown)) {
    const box = boxOf(control);
    const seen = clipped(box, control.parentElement);
    const [scroller] = clippers(control.parentElement);
    if (scroller && boxOf(scroller).height < Math.min(box.height, 44) - SLACK)
      faults.add(`${nameOf(control)} has no room to be scrolled into`);
    if (!hasArea(seen)) continue;
    if (!within(seen, bounds)) faults.add(`${nameOf(control)} is off the screen`);
    // Cards overlap, so a tap at the left edge has to do.
    const spots = control.matches(".tile") ? [[0.25, 0.25], [0.15, 0.3]] : [[0.5, 0.5]];
    const isTested = within(box, seen) && within(box, screen);
    if (isTested && !spots.some((spot) => takesTapAt(control, box, ...spot)))
      faults.add(`${nameOf(control)} is covered`);
    if (itemPanel && control.closest(".hand") && hasArea(shared(seen, boxOf(itemPanel))))
      faults.add("the item's panel covers the hand");
    if (main && control !== main && hasArea(shared(seen, mainBox)))
      faults.add(`the main action covers ${nameOf(control)}`);
  }

  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const { data, parentElement: holder } = walker.currentNode;
    if (!data.trim() || !isShown(holder) || holder.closest(".art, svg, .effect, .avatar")) continue;
    range.selectNode(walker.currentNode);
    const box = boxOf(range);
    const seen = clipped(box, holder);
    if (holder.closest(".points b, .fitted") && seen.right < box.right - SLACK)
      faults.add(`the figure ${nameOf(holder)} is cut off`);
    if (!hasArea(seen)) continue;
    const frame = holder.closest(".button, .panel, .play-area, dialog");
    // A font's box is taller than its letters.
    if (!within(seen, bounds, 6) || (frame && !within(seen, boxOf(frame), 6)))
      faults.add(`the text of ${nameOf(holder)} sticks out`);
    if (main && !main.contains(holder) && hasArea(shared(seen, mainBox)))
      faults.add(`the main action covers ${nameOf(holder)}`);
  }
  locked.forEach((it) => it.toggleAttribute("data-locked", true));
  return [...faults];
};
