// The first screen of a report: saving its picture, and unfolding what lies below it.
{
  const PIXELS_A_UNIT = 2;

  /** @param {HTMLAnchorElement} source a link to the picture as SVG */
  const savePng = async (source) => {
    const image = new Image();
    image.src = source.href;
    await image.decode();
    const canvas = document.createElement("canvas");
    canvas.width = image.naturalWidth * PIXELS_A_UNIT;
    canvas.height = image.naturalHeight * PIXELS_A_UNIT;
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    const link = document.createElement("a");
    link.href = canvas.toDataURL("image/png");
    link.download = source.download.replace(/svg$/, "png");
    link.click();
  };

  const source = document.getElementById("save-svg");
  if (source instanceof HTMLAnchorElement) {
    document.getElementById("save-png")?.addEventListener("click", () => savePng(source));
  }

  const unfoldTarget = () => {
    const fold = document.getElementById(location.hash.slice(1))?.closest("details");
    if (fold && !fold.open) {
      fold.open = true;
      location.replace(location.hash);
    }
  };
  addEventListener("hashchange", unfoldTarget);
  unfoldTarget();
}
