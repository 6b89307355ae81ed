// Each button of a group shows its own part of the page, and hides those of the others.
function offerChoices(group) {
  const buttons = [...group.children];
  for (const chosen of buttons) {
    chosen.addEventListener("click", () => {
      for (const button of buttons) {
        button.setAttribute("aria-pressed", button === chosen);
        document.getElementById(button.getAttribute("aria-controls")).hidden = button !== chosen;
      }
    });
  }
}

// A link into a hidden variant shows that variant first.
function revealTarget({ target }) {
  const id = target.closest('a[href^="#"]')?.hash.slice(1);
  const hidden = id && document.getElementById(id)?.closest(".showing[hidden]");
  if (hidden) document.querySelector(`[aria-controls="${hidden.id}"]`).click();
}

document.querySelectorAll(".choices").forEach(offerChoices);
document.addEventListener("click", revealTarget);
