"""Stepping a page through time, so that any frame of an animation can be looked at."""

# Timers follow Playwright's clock, but animations do not, so each is paused and moved by hand.
_ADVANCE = """ms => {
  window.seen ??= new WeakSet();
  for (const animation of document.getAnimations()) {
    animation.pause();
    animation.currentTime = seen.has(animation) ? animation.currentTime + ms : 0;
    seen.add(animation);
  }
}"""


def freeze(page):
    """The clock must have been installed before the page loaded, or its first timers run on."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)


def advance(page, ms, step=None):
    """Move a frozen page on. What a timer starts within a `step` begins at that step's end."""
    page.evaluate(_ADVANCE, 0)
    while ms > 0:
        part = min(ms, step or ms)
        page.clock.run_for(part)
        page.evaluate(_ADVANCE, part)
        ms -= part
