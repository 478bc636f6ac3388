// One tap is one press. A second tap of the same finger must not press the button
// again, nor whatever has since appeared under it, even on the next page.
(() => {
  "use strict";

  const DOUBLE_TAP = 500;
  const REACTION = 300; // nobody means to press what has been there for less
  const SLOW_REPLY = 2500;
  const FINGER = 30;
  const STILL_LOADING = 10000;

  let appeared = Date.now();
  let submitted = { at: 0 };
  document.addEventListener("muster:drawn", () => { appeared = Date.now(); });

  // A button that has no value, a link and a label go by their words.
  const identity = (control) => [control.form?.getAttribute("action"), control.value || control.textContent].join();

  function isSecondTap(tap, last, control) {
    const since = tap.at - last.at;
    if (tap.control === last.control && !last.edited) {
      return since < DOUBLE_TAP && !("repeats" in control.dataset);
    }
    if (tap.control === last.control || !tap.pointed || !last.pointed) return false;
    const samePlace = Math.hypot(tap.x - last.x, tap.y - last.y) < FINGER;
    const isNew = appeared >= last.at && (since < DOUBLE_TAP || tap.at - appeared < REACTION);
    return samePlace && isNew && since < SLOW_REPLY;
  }

  const lastTap = () => JSON.parse(sessionStorage.getItem("tap") ?? '{"at": 0}');
  const remember = (tap) => sessionStorage.setItem("tap", JSON.stringify(tap));

  document.addEventListener("click", (event) => {
    const control = event.target.closest("a[href], button:not([type=button]), label");
    // A label's click comes again as its input's.
    if (!control || event.target.matches("label input") && !event.detail) return;
    const tap = {
      control: identity(control), at: Date.now(), pointed: event.detail > 0, x: event.clientX, y: event.clientY,
    };
    const acts = control.matches("button:not([data-href])");
    const last = lastTap();
    if ((acts || control.matches("label") && last.acts) && isSecondTap(tap, last, control)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      remember({ ...tap, acts });
    }
  }, true);

  document.addEventListener("input", () => {
    remember({ ...lastTap(), edited: true });
    submitted = { at: 0 };
  }, true);

  // A plain form is sent once, however slow the next page is in coming.
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.id === "live" || form.method !== "post" || event.defaultPrevented) return;
    const control = event.submitter && identity(event.submitter);
    const again = submitted.form === form && submitted.control === control;
    if (again && Date.now() - submitted.at < STILL_LOADING) event.preventDefault();
    else submitted = { form, control, at: Date.now() };
  });
  addEventListener("pageshow", () => { submitted = { at: 0 }; });
})();
