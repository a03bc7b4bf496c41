// The parameters of ui.scene for a full-HD window.
const WIDTH = 1920;
const HEIGHT = 1080;

export const FRAME_MILLISECONDS = 16.7;

/** `view` is what ui.view answers. A zoom of N is 100% halved N times. */
export function windowAround(view, { row, time }, zoom) {
  const xScale = view.cell_width / 2 ** zoom;
  const yScale = view.cell_height / 2 ** zoom;
  return {
    width: WIDTH,
    height: HEIGHT,
    x_scale: xScale,
    y_scale: yScale,
    time,
    time_offset: -WIDTH / 2 / xScale,
    row: row - HEIGHT / 2 / yScale,
  };
}

/** From 100% to the first at which the whole trace fits. */
export function everyZoom(view) {
  const widths = ((view.end_time - view.first_time) * view.cell_width) / WIDTH;
  const heights = (view.rows * view.cell_height) / HEIGHT;
  return [...Array(Math.ceil(Math.log2(Math.max(widths, heights, 1))) + 1).keys()];
}
